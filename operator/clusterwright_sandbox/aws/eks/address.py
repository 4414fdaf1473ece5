"""How a client reaches a cluster: the HTTPS port that all share, and a CA certificate of its own."""

import base64

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.core.tls import Authority


class Address:
    def __init__(self) -> None:
        self.url = ""  # Known once the port is open.
        self.authority = Authority("kubernetes")

    def issue(self, cluster_id: str) -> Json:
        """Every cluster's CA verifies the port, yet user data that has another cluster's is told apart."""
        root = base64.b64encode(self.authority.new_root().encode()).decode()
        return {"endpoint": f"{self.url}/clusters/{cluster_id}", "certificateAuthority": {"data": root}}
