"""Answers a read again without asking, for as long as nothing has happened that could change its reply.

Most of a schedule's time would otherwise go on reading an unchanged network and unchanged roles. A test
checks that schedules take the same course without this.
"""

import pickle
import re
from collections import defaultdict

from clusterwright.engine.errors import CloudError

# Each row has the reads of one kind, and the writers that can change their replies.
KINDS = {
    r"iam .*instance_profile.*": {"iam", "eks", "timer", "outsider"},
    r"iam .*": {"iam", "outsider"},
    r"logs .*": {"logs", "eks", "timer", "outsider"},
    r"ssm get_.*|eks describe_(addon_versions|addon_configuration|cluster_versions)": set(),
    r"ec2 describe_(images|instance_type.*|availability_zones)": set(),
    r"ec2 describe_(vpc.*|subnets|internet_gateways|key_pairs)": {"ec2", "outsider"},
    r"ec2 .*|autoscaling .*": {"ec2", "autoscaling", "eks", "timer", "outsider"},
    r"eks .*": {"ec2", "autoscaling", "eks", "iam", "kubernetes", "timer", "outsider"},
}


class Replies:
    def __init__(self):
        self._by_kind = defaultdict(dict)

    def forget_after(self, writer, role=None):
        """A write to one role changes nothing of another."""
        for (kind, read_role), replies in self._by_kind.items():
            if writer in KINDS[kind] and (role == read_role or None in (role, read_role)):
                replies.clear()

    def get(self, call, send):
        kind = next((each for each in KINDS if re.fullmatch(each, f"{call.service} {call.operation}")), None)
        if kind is None or not call.operation.startswith(("describe_", "get_", "list_")):
            return send()
        replies, key = self._by_kind[kind, call.params.get("RoleName")], repr(call)
        if key not in replies:
            try:
                replies[key] = pickle.dumps(send())
            except CloudError as error:
                replies[key] = error
        if isinstance(replies[key], CloudError):
            raise replies[key].with_traceback(None)
        return pickle.loads(replies[key])
