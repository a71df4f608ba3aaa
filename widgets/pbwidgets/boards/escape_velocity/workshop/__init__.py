"""The components on the workbench: a module for the picture and the tools of each kind."""
