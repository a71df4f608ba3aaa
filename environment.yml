# conda env create -f environment.yml && conda activate pbgames && pbgames lab
name: pbgames
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.11
  - bokeh>=3.9,<3.11
  - ipywidgets>=8.1
  - jupyterlab>=4.6,<5
  - msgspec>=0.19
  - pip
  - pip:
      - --editable .
