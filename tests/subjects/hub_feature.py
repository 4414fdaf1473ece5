from tests.subjects import Edit, Subject
from tests.support.google import example, existing, fail_next_update, feature_name, put, stored

READER = {"role": "roles/viewer", "members": ["user:reader@example.com"]}
WRITER = {"role": "roles/editor", "members": ["user:writer@example.com"]}
NAME = feature_name("configmanagement")


def sync(settings):
    return {"fleetDefaultMemberConfig": {"configmanagement": {"configSync": settings}}}


SUBJECT = Subject(
    manifest=example("hub-feature"),
    minimal={"location": "global"},
    named_by_object=True,
    create_call="CreateFeature",
    update_call="UpdateFeature",
    delete_call="DeleteFeature",
    roots=lambda cloud: existing(cloud, "features"),
    stored=lambda cloud: stored(cloud, NAME),
    edit=sync({"preventDrift": True}),
    has_edit=lambda stored: "'preventDrift': True" in str(stored),
    edits=[
        Edit({"labels": {"team": None, "tier": "gold"}}),
        Edit(sync({"preventDrift": True})),
        Edit(sync({"git": {"policyDir": "clusters"}})),
        Edit({"iamPolicy": {"bindings": [{"role": "roles/viewer", "members": ["group:ops@example.com"]}]}}),
    ],
    note=lambda word: {"labels": {word: "set"}},
    bulk=lambda text: sync({"git": {"policyDir": text}}),
    more_to_create={"labels": {"leaving": "yes"}, "iamPolicy": {"bindings": [READER]}},
    more_to_edit={"labels": {"leaving": None, "arriving": "yes"}, "iamPolicy": {"bindings": [WRITER]}},
    drift=lambda cloud: put(cloud, NAME, **sync({"git": {"syncBranch": "experiment"}})),
    drifted=lambda cloud: "experiment" in str(stored(cloud, NAME)),
    vanish=lambda cloud: cloud.delete("/google/resource", name=NAME),
    fail_next_update=fail_next_update,
    within={"multiclusteringress": {"configMembership": "projects/a/locations/global/memberships/a"}},
    texts=["roles/viewer", "user:ada@example.com"],
)
