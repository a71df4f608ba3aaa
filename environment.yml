# conda env create -f environment.yml && conda activate pbgames && pbgames lab
name: pbgames
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.11
  - beautifulsoup4>=4.13
  - bokeh>=3.9,<3.11
  - cloudpickle>=3
  - cmaes>=0.11
  - filelock>=3.12
  - ipython>=8
  - ipywidgets>=8.1
  - joblib>=1.4
  - jupyterlab>=4.6,<5
  - msgspec>=0.19
  - numpy>=1.26
  - openpyxl>=3.1
  - optuna>=4
  - pandas>=2.2
  - psutil>=5.9
  - pyyaml>=6
  - scipy>=1.11
  - segno>=1.6
  - tomlkit>=0.13
  - tornado>=6.4
  - tqdm>=4.66
  - traitlets>=5
  - voila>=0.5.13,<0.6
  - pip
  - pip:
      - --editable .
