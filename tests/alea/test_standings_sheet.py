from alea.client.standings_sheet import standings_csv
from alea.protocol import Standing, Standings


def test_names_stay_text_and_numbers_stay_numbers():
    rows = (
        Standing("Zoë, the 1st", 4 / 3, 1, 2, accuracy=0.91234567, luck=-0.25),
        Standing("=1+1", 1.0, 2, 1, accuracy=0.0, luck=-1e-6, right=1),
        Standing("-Cy", 0.0, 3),
    )
    assert standings_csv(Standings("K7QM2", "over", rows)).splitlines() == [
        "\ufeffplace,name,points,games,accuracy,luck,right",
        '1,"Zoë, the 1st",1.333,2,91.235,-0.25,0',
        "2,'=1+1,1,1,0,0,1",
        "3,'-Cy,0,0,,,0",
    ]
