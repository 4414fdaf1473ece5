"""`clusterwright crds`"""

import json
import sys

from clusterwright.api.schemas import DEFINITIONS


def crds() -> None:
    """Print the CRDs, for `kubectl apply -f -`.

    The admission policies that refuse unknown keys and protected deletions come with them.
    """
    import yaml

    documents = [json.loads(path.read_bytes()) for path in sorted(DEFINITIONS.glob("*.json"))]
    yaml.dump_all(documents, sys.stdout, Dumper=yaml.CSafeDumper, sort_keys=False)
