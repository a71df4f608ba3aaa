"""A designer's workbench: seeing and editing components, and putting a design on paper."""
