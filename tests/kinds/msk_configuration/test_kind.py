"""The export of a configuration."""

from tests.kinds.msk_cluster.specs import exported
from tests.support.msk import configuration


def test_an_exported_configuration_needs_no_step(rig, cloud):
    cloud.aws("kafka").create_configuration(
        Name="tuning",
        Description="Ours",
        KafkaVersions=["3.6.0"],
        ServerProperties=b"# Why\r\nnum.partitions : 3\r\n",
    )
    obj = rig.create(exported(rig, configuration()))
    assert (obj.plan(), obj.status["atProvider"]["revision"]) == ([], 1)
