"""The key pair that `ssh.publicKey` is imported as. Another key is another part."""

from collections.abc import Iterator
from dataclasses import dataclass

from clusterwright.clouds.aws.calls import ec2
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.errors import Refused
from clusterwright.engine.observed import Observed
from clusterwright.engine.steps import Step, removal
from clusterwright.kinds.eks_cluster_config.parts.ec2 import Ec2Part, Ec2Type

KEY_PAIRS = Ec2Type(ec2.describe_key_pairs(), "KeyPairs", "KeyPairId", "key-pair")


@dataclass(frozen=True, eq=False, kw_only=True)
class KeyPair(Ec2Part):
    name: str = ""
    public_key: str = ""
    field: str = ""

    type = KEY_PAIRS

    def create(self, context: Context) -> Call:
        if "PRIVATE KEY" in self.public_key:
            raise Refused(f"{self.field} holds a private key; replace that key, and give its public half")
        return ec2.import_key_pair(
            KeyName=self.name,
            PublicKeyMaterial=self.public_key.encode(),
            TagSpecifications=self.tag_specs(context),
        )

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield removal(ec2.delete_key_pair(KeyPairId=live.id))
