"""Key pairs. moto stores, creates and imports them."""

from cryptography.exceptions import UnsupportedAlgorithm

from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.listing import Kind
from clusterwright_sandbox.aws.compute.region import EC2, Region
from clusterwright_sandbox.core import Json

KEY_PAIRS = Kind(
    "key",
    "key-pair",
    "KeyPairs",
    "KeyPairId",
    "InvalidKeyPair.NotFound",
    lambda region: {pair.id: pair for pair in region.ec2.key_pairs.values()},
    lambda _, pair: {
        "KeyPairId": pair.id,
        "KeyName": pair.key_name,
        "KeyFingerprint": pair.key_fingerprint,
        "KeyType": pair.key_type,
        "PublicKey": pair.public_key,
    },
    {"fingerprint": "key-fingerprint"},
    names=("KeyNames", "KeyName", "InvalidKeyPair.NotFound"),
)


@EC2.answer
def describe_key_pairs(region: Region, request: Json) -> Json:
    hidden = {} if request.get("IncludePublicKey") else {"PublicKey": None}
    return {"KeyPairs": [pair | hidden for pair in KEY_PAIRS.describe(region, request)["KeyPairs"]]}


@EC2.answer
def import_key_pair(region: Region, request: Json) -> None:
    """moto stores it, but crashes on some text that is no key."""
    from moto.ec2.utils import public_key_parse  # Slow to import.

    try:
        public_key_parse(request["PublicKeyMaterial"])
    except (ValueError, UnsupportedAlgorithm):
        raise AwsError("InvalidKey.Format", "Key is not in valid OpenSSH public key format") from None


@EC2.answer
def delete_key_pair(region: Region, request: Json) -> Json:
    for pair in list(region.ec2.key_pairs.values()):
        if pair.id == request.get("KeyPairId") or pair.key_name == request.get("KeyName"):
            region.ec2.delete_key_pair(pair.key_name)
            region.forget(pair.id)
    return {"Return": True}
