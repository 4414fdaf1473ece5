"""An EKS cluster with workloads, disruption budgets, an autoscaler, administrators and logs."""

import copy
import json
from collections import Counter
from unittest import mock

from clusterwright_sandbox.aws.compute import autoscaling, security_groups
from clusterwright_sandbox.aws.eks.kubernetes import scheduler
from tests.reliability.harm import eks_edits
from tests.reliability.harm.eks_oracles import EksOracles, apps
from tests.reliability.harm.inline import finish
from tests.reliability.harm.schedule import PAUSES, Schedule
from tests.support.eks import ACCOUNT, REGION

KIND = "EksClusterConfig"
# Times ten, as all durations are. These waits end only by running out, so they are the ones to shorten.
DURATIONS = {"eks.poll": 0.5, "eks.drain_timeout": 4, "eks.join_timeout": 6, "autoscaling.retry": 30}
NO_WORK = {"ec2.tombstone", "autoscaling.retry"}
SELECTORS = (None, {"tier": "web"}, {"tier": "web"}, {"alpha.eksctl.io/nodegroup-name": "web"})
# An m5.large has room for two pods of the shop and one of the cart.
REQUESTS = {"shop": {"cpu": "700m", "memory": "1Gi"}, "cart": {"cpu": "400m", "memory": "512Mi"}}


class EksSchedule(Schedule):
    edits = eks_edits.EDITS

    def set_scene(self):
        chance = self.chance
        self.cloud.world.durations.update(DURATIONS)
        eks = finish(self.cloud.eks.eks_region(ACCOUNT, REGION))
        self.region, self.autoscales, self._failures = eks.region, chance.random() < 0.7, 0
        for person in eks_edits.PEOPLE:
            self.cloud.control("POST", "/aws/roles", arn=f"arn:aws:iam::{ACCOUNT}:role/{person}")
        self.create(KIND, eks_edits.first_spec(chance))
        self.story.append(f"starts as {json.dumps(self.spec[KIND])}")
        self.step(30)
        self._add_bastions()
        self.cloud.clock.replies.forget_after("outsider")
        for _ in range(40):
            if not self.is_synced:
                self.step(30)
        assert self.is_synced, self.objects[KIND].message

        self.cluster = eks.clusters[self.name]
        self.selectors = {"shop": None, "cart": chance.choice(SELECTORS)}
        self._deploy({"shop": chance.randint(1, 5), "cart": chance.randint(0, 2)}, may_scale=True)
        self.budget = chance.choice((None, 1, 1, 0))
        if self.budget is not None:
            self._control("POST", "/eks/budgets", name="shop", max_unavailable=self.budget)
        self.oracles = EksOracles(self.cluster)
        self.story.append(
            f"with pods {dict(self.oracles.had_room)} on {len(self.oracles.last.nodes)} nodes, "
            f"the cart selecting {self.selectors['cart']}, maxUnavailable {self.budget}, "
            f"autoscaler {self.autoscales}"
        )

    def _control(self, method, path, **args):
        return self.cloud.control(method, path, cluster=self.name, **args)

    def _add_bastions(self):
        """Under the ids that the edits know."""
        [vpc] = [each.id for each in self.region.ec2.vpcs.values() if not each.is_default]
        for each in eks_edits.BASTIONS:
            with mock.patch("moto.ec2.models.security_groups.random_security_group_id", return_value=each):
                security_groups.create_security_group(
                    self.region, {"GroupName": f"bastion{each}", "Description": "SSH", "VpcId": vpc}
                )

    def _deploy(self, replicas, *, may_scale):
        """Pods that find no room are taken back, so each that runs has had room."""
        for app, count in replicas.items():
            self._control(
                "POST",
                "/eks/pods",
                name=app,
                replicas=count,
                requests=REQUESTS[app],
                node_selector=self.selectors[app],
            )
        while may_scale and self._scale_up():
            self.cloud.clock.sleep(10)
            self._control("GET", "/eks/disruptions")
        self._take_back_pending()

    def _take_back_pending(self):
        for pod in apps(self.cluster, "Pending"):
            self.cluster.objects.remove("pods", pod)

    # The autoscaler.

    def _scalable(self):
        """Each group that EKS is not at work on, with one of its nodes as the pattern for the next."""
        busy = {
            each.scaling_group_name
            for each in self.cluster.node_groups.values()
            if each.running_update or each.status != "ACTIVE"
        }
        for name, group in self.region.scaling_groups.items():
            nodes = [self.cluster.objects.find("nodes", "", each.instance.hostname) for each in group.serving]
            if (
                name not in busy
                and "Status" not in group.record
                and nodes
                and all(nodes)
                and len(nodes) == group.record["DesiredCapacity"]
            ):
                yield group, nodes[-1]

    def _scale_up(self):
        """As Cluster Autoscaler does, which knows nothing of the operator's plans for a group."""
        if pending := apps(self.cluster, "Pending"):
            for group, node in self._scalable():
                pattern, size = copy.deepcopy(node), group.record["DesiredCapacity"]
                pattern["spec"].pop("unschedulable", None)
                fits = not all(scheduler.objection(pod["spec"], pattern, Counter()) for pod in pending)
                if fits and size < group.record["MaxSize"]:
                    self._control("POST", "/eks/resize", group=group.name, desired=size + 1)
                    return f"{group.name} to {size + 1}"
        return None

    def others_act(self):
        if self.plan is None:
            return
        if self.autoscales and (scaled := self._scale_up()):
            self.note("autoscaler adds a node", scaled)
            self.outsider_acted()
        parts = (self.cluster, *self.cluster.node_groups.values(), *self.cluster.addons.values())
        failures = sum(each["status"] == "Failed" for part in parts for each in part.updates.values())
        if failures > self._failures:
            self.story.append("           an update failed")
            self.outsider_acted()
        self._failures = failures

    # Other people.

    def outside_moves(self):
        return {
            self.more_pods: 4,
            self.autoscaler_removes_a_node: 1,
            self.node_dies: 1,
            self.drift: 2,
            self.update_fails: 1,
        }

    def more_pods(self):
        if not apps(self.cluster, "Pending"):
            before = Counter(pod["metadata"]["labels"]["app"] for pod in apps(self.cluster, "Running"))
            self._deploy(
                {"shop": self.chance.randint(1, 3), "cart": 1}, may_scale=self.autoscales and self.is_synced
            )
            added = (
                Counter(pod["metadata"]["labels"]["app"] for pod in apps(self.cluster, "Running")) - before
            )
            self.oracles.had_room += added
            self.outsider_acted()
            return dict(added)
        return None

    def autoscaler_removes_a_node(self):
        used = {pod["spec"]["nodeName"] for pod in apps(self.cluster, "Running")}
        for group, _ in self._scalable() if self.is_synced else ():
            for member in group.serving:
                if (
                    member.instance.hostname not in used
                    and group.record["DesiredCapacity"] > group.record["MinSize"]
                ):
                    group.record["DesiredCapacity"] -= 1
                    autoscaling.terminate_member(self.region, group, member)
                    self.outsider_acted()
                    return member.instance.hostname
        return None

    def node_dies(self):
        if members := [
            (group, each) for group in self.region.scaling_groups.values() for each in group.alive
        ]:
            group, member = self.chance.choice(members)
            autoscaling.terminate_member(self.region, group, member)
            self.outsider_acted()
            self.cloud.clock.sleep(PAUSES[1])
            return member.instance.hostname
        return None

    def drift(self):
        what = self.chance.choice(("longer retention", "open allow-list", "no access policies", "no labels"))
        match what:
            case "longer retention":
                for group in self.region.log_groups.values():
                    group["retentionInDays"] = 3653
            case "open allow-list":
                self.cluster.network["publicAccessCidrs"] = ["0.0.0.0/0"]
            case "no access policies":
                for arn, entry in self.cluster.access_entries.items():
                    if arn.endswith("/alice"):
                        entry.policies.clear()
            case "no labels":
                for group in self.cluster.node_groups.values():
                    group.record["labels"] = {
                        key: value for key, value in group.record["labels"].items() if key != "team"
                    } | {"by": "hand"}
        self.outsider_acted()
        return what

    def update_fails(self):
        self._control("POST", "/eks/fail-next")

    def unblock(self):
        if self.budget != 0:
            return False
        self.budget = 1
        self._control("POST", "/eks/budgets", name="shop", max_unavailable=1)
        self.note("relax the budget")
        self.restart()  # Stands for the wait until the next try.
        return True

    # The oracles.

    def cloud_is_busy(self):
        return bool(set(self.cloud.world.durations.under_way) - NO_WORK)

    def effects(self):
        write = self.cloud.clock.cause
        return self.oracles.effects(write and [spec[KIND] for spec in write.specs])

    def effects_at_rest(self):
        approved = [write for write in self.writes if write.approved]
        for effect in self.oracles.lost_room():
            if any(
                "Groups/" in write.part or write.operation == "update_cluster_config" for write in approved
            ):
                self.tally[f"approved: {effect.rule}"] += 1
            else:
                yield effect
        if not any("identity_provider" in write.operation for write in approved):
            yield from self.oracles.lost_provider(self.spec[KIND])
        self._take_back_pending()
        self.oracles.rested(in_sync=self.is_synced)
