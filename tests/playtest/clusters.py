"""A small Dask cluster within this process."""

import contextlib


@contextlib.contextmanager
def dask_client():
    import distributed

    local = {"n_workers": 2, "processes": False, "dashboard_address": None}
    local |= {"protocol": "tcp://", "host": "127.0.0.1"}
    with distributed.LocalCluster(**local) as cluster, distributed.Client(cluster) as client:
        yield client
