"""Firefox and WebKit, driven through WebDriver. Every call blocks, so a test uses a thread."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from alea_server.gateway.web import site
from tests.server.gateway.ssh.harness import needs
from tests.server.gateway.web.harness import patient_line
from tests.terminal import PATIENCE

# WebKit's driver has no log, so the page keeps its own, which outlasts a reload.
_KEEP_FAULTS = """
const keepFault = (text) => sessionStorage.faults = `${sessionStorage.faults ?? ""}${text}\\n`;
sessionStorage.faults ??= "";
addEventListener("error", (event) => keepFault(event.message ?? event.target.outerHTML), true);
addEventListener("unhandledrejection", (event) => keepFault(event.reason));
addEventListener("securitypolicyviolation", (event) => keepFault(event.violatedDirective));
"""
# Firefox is to talk to nobody but the server, whose address needs no look-up.
_QUIET = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def keep_faults_of_scripts(monkeypatch):
    """Has the next web server add to line.js, which runs before the page's own script."""
    load, line = site.load_assets, {"line.js": (patient_line() + _KEEP_FAULTS).encode()}
    monkeypatch.setattr(site, "load_assets", lambda files: load(files | line))


def _environment(home):
    """It has no proxy, and none of this machine's settings."""
    return {"PATH": os.environ["PATH"], "HOME": str(home)}


@contextmanager
def firefox(home):
    """Selenium is told where both programs are, and so fetches neither."""
    needs("firefox-esr", "geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    for name, value in _QUIET.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(shutil.which("geckodriver"), env=_environment(home))
    with webdriver.Firefox(options, service) as driver:
        yield Window(driver)


@contextmanager
def webkit(home):
    needs("WebKitWebDriver", "Xvfb")
    with _display() as display:
        environment = _environment(home) | {"DISPLAY": display}
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield Window(driver)


@contextmanager
def _display():
    """Xvfb chooses a free number, and prints it once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


class Window:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, [StaleElementReferenceException])
        return wait.until(lambda driver: condition(), f"waited in vain for {what}")

    def find(self, selector):
        """Waits for an element, and for the end of any moment in which the page ignores taps."""
        heeded = f"html:not(.ignores-taps) :is({selector})"
        return self.until(lambda: self.driver.find_elements(By.CSS_SELECTOR, heeded), selector)[0]

    def click(self, control):
        self.find(f'button[data-do="{control}"]:not([aria-disabled="true"])').click()

    def loses(self, selector):
        self.until(lambda: not self.driver.find_elements(By.CSS_SELECTOR, selector), "a change")

    def sees(self, text):
        script = "return document.body.textContent.includes(arguments[0])"
        self.until(lambda: self.driver.execute_script(script, text), repr(text))

    @property
    def faults(self):
        return self.driver.execute_script("return sessionStorage.faults").splitlines()
