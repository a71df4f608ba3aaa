"""The components on the workbench: their faces, and the tools for their shapes."""
