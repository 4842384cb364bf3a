"""The screens, plain mode, their hosts and the command line."""
