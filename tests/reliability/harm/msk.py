"""An MSK cluster with clients and stored messages, and the configuration that it follows."""

import json

from tests.reliability.harm import msk_edits
from tests.reliability.harm.msk_edits import CLUSTER, CONFIGURATION
from tests.reliability.harm.msk_oracles import MskOracles
from tests.reliability.harm.schedule import Schedule
from tests.reliability.harm.slips import SLIPS
from tests.support.eks import ACCOUNT, REGION


class MskSchedule(Schedule):
    edits = msk_edits.EDITS

    def set_scene(self):
        for kind, spec in msk_edits.first_specs(self.chance, self.name).items():
            self.create(kind, spec)
        self.story.append(f"starts as {json.dumps(self.spec)}")
        for _ in range(40):
            if not self.is_synced:
                self.step(30)
        assert self.is_synced, [obj.message for obj in self.objects.values()]
        region = self.cloud.msk.regions[ACCOUNT, REGION]
        [self.cluster] = region.live()
        self.cluster.partitions, self._failures = 300, 0
        self.oracles = MskOracles(self.cluster, region)

    def kind_for(self, edit):
        is_slip_in_it = edit in SLIPS and self.chance.random() < 0.25
        return CONFIGURATION if is_slip_in_it or edit in msk_edits.OF_THE_CONFIGURATION else CLUSTER

    def others_act(self):
        if self.plan is not None:
            failures = sum(each["OperationState"].endswith("FAILED") for each in self.cluster.operations)
            if failures > self._failures:
                self.outsider_acted()
            self._failures = failures

    def outside_moves(self):
        return {self.storage_autoscaling: 2, self.drift: 2, self.update_fails: 2, self.partitions_move: 1}

    def _change(self, patch):
        self.cloud.control("POST", "/msk/cluster", cluster=self.name, patch=patch)
        self.outsider_acted()
        return patch

    def storage_autoscaling(self):
        size = self.cluster.info["BrokerNodeGroupInfo"]["StorageInfo"]["EbsStorageInfo"]["VolumeSize"]
        return self._change(
            {"BrokerNodeGroupInfo": {"StorageInfo": {"EbsStorageInfo": {"VolumeSize": size + 50}}}}
        )

    def drift(self):
        if self.cluster.policy and self.chance.random() < 0.4:
            self.cluster.policy = None
            self.outsider_acted()
            return "no policy"
        opened = {"ClientAuthentication": {"Unauthenticated": {"Enabled": True}}}
        return self._change(self.chance.choice((opened, {"EnhancedMonitoring": "PER_TOPIC_PER_BROKER"})))

    def update_fails(self):
        self.cloud.control("POST", "/msk/failures", operation="Update")

    def partitions_move(self):
        """Off the brokers that would be removed next."""
        self.cluster.drained = True

    def cloud_is_busy(self):
        return bool(self.cloud.world.durations.under_way)

    def effects(self):
        write = self.cloud.clock.cause
        return self.oracles.effects(write and [spec[CLUSTER] for spec in write.specs])
