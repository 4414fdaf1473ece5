"""Instance types: what they are, where they are offered, and which of them a selector picks."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from clusterwright.clouds.aws.calls import ec2
from clusterwright.engine.documents import dig
from clusterwright.engine.reader import Reader
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, GroupPath

TYPES_AGE = 24 * 3600
MOST_TYPES = 20  # In a managed group.
MEMORY = re.compile(r"\s*(\d{1,9}(?:\.\d{1,9})?)\s*(?:([MGT])(?:i?B?))?\s*", re.IGNORECASE | re.ASCII)
MIB_PER_UNIT = {"M": 1, "G": 1024, "T": 1024**2}


class Hardware(NamedTuple):
    """What an image must suit."""

    architecture: str  # x86_64 or arm64
    accelerator: str  # standard, nvidia or neuron


def hardware_of(group: Group, types: Sequence[str], reader: Reader) -> Hardware:
    if not types:
        return _selected_hardware(group)
    found = {_hardware(info) for info in describe_types(group, types, reader)}
    architectures = {each.architecture for each in found}
    accelerators = {each.accelerator for each in found} - {"standard"}
    if len(architectures) > 1 or len(accelerators) > 1:
        why = "one image cannot suit them all, as their processors or accelerators differ"
        raise group.refusal(group.types_field, why)
    return Hardware(architectures.pop(), accelerators.pop() if accelerators else "standard")


def instance_types(group: Group, zones: Collection[str], live: Sequence[str], reader: Reader) -> list[str]:
    """A selector keeps the live types while they match, so that AWS's new ones change nothing."""
    if not group.selects_types:
        return group.named_types
    matches = _selector(group)
    kept = group.named_types or list(live)
    if kept and all(map(matches, describe_types(group, kept, reader))):
        return kept
    if group.named_types:
        raise group.refusal(group.types_field, "not all of these match instanceSelector")
    catalogue = reader.items(ec2.describe_instance_types(MaxResults=100), "InstanceTypes", max_age=TYPES_AGE)
    found = sorted(
        filter(matches, catalogue), key=lambda i: (not i.get("CurrentGeneration"), i["InstanceType"])
    )
    names = [info["InstanceType"] for info in found]
    offered = _offerings(names, reader) if 0 < len(names) <= 200 else {}
    everywhere = [name for name in names if set(zones) <= offered.get(name, set())]
    if not names:
        hint = "types with accelerators match only when gpus or neuron_devices is set"
        raise group.refusal("instanceSelector", f"no instance type in this region matches; {hint}")
    return (everywhere or names)[:MOST_TYPES]


def zones_offering(types: Sequence[str], zones: Collection[str], reader: Reader) -> set[str]:
    """The zones that have all of the types or, failing that, any."""
    offered = _offerings(types, reader)
    each = [offered.get(name, set()) & set(zones) for name in types]
    return set.intersection(*each) or set.union(*each)


def _offerings(types: Sequence[str], reader: Reader) -> dict[str, set[str]]:
    call = ec2.describe_instance_type_offerings(LocationType="availability-zone", Filters=_named(types))
    offered: dict[str, set[str]] = {}
    for offering in reader.items(call, "InstanceTypeOfferings", max_age=TYPES_AGE):
        offered.setdefault(offering["InstanceType"], set()).add(offering["Location"])
    return offered


def _named(types: Sequence[str]) -> list[ec2.Filter]:
    return [{"Name": "instance-type", "Values": sorted(types)}]


def describe_types(group: Group, types: Sequence[str], reader: Reader) -> list[Json]:
    call = ec2.describe_instance_types(Filters=_named(types))
    found = {info["InstanceType"]: info for info in reader.items(call, "InstanceTypes", max_age=TYPES_AGE)}
    if missing := [name for name in types if name not in found]:
        raise group.refusal(group.types_field, f"{reader.cache.cloud.region} does not offer {missing[0]}")
    return [found[name] for name in types]


def _hardware(info: Json) -> Hardware:
    architectures = dig(info, "ProcessorInfo.SupportedArchitectures")
    architecture = next((name for name in ("x86_64", "arm64") if name in architectures), architectures[0])
    if any(gpu.get("Manufacturer") == "NVIDIA" for gpu in dig(info, "GpuInfo.Gpus") or ()):
        return Hardware(architecture, "nvidia")
    return Hardware(architecture, "neuron" if _count(info, "NeuronInfo.NeuronDevices") else "standard")


def _count(info: Json, path: str) -> int:
    return sum(device.get("Count", 0) for device in dig(info, path) or ())


def _selected_hardware(group: Group) -> Hardware:
    wanted = group.selector
    accelerator = "nvidia" if wanted.gpus else "neuron" if wanted.neuron_devices else "standard"
    return Hardware("arm64" if wanted.cpu_architecture == "arm64" else "x86_64", accelerator)


def _selector(group: Group) -> Callable[[Json], bool]:
    wanted, hardware, memory = group.selector, _selected_hardware(group), _memory(group)
    allow, deny = _pattern(group, "instanceSelector.allow"), _pattern(group, "instanceSelector.deny")

    def matches(info: Json) -> bool:
        name = info["InstanceType"]
        return (
            _hardware(info) == hardware
            and wanted.v_cpus in (None, 0, dig(info, "VCpuInfo.DefaultVCpus"))
            and memory in (None, dig(info, "MemoryInfo.SizeInMiB"))
            and (wanted.gpus or 0) == _count(info, "GpuInfo.Gpus")
            and (wanted.neuron_devices or 0) == _count(info, "NeuronInfo.NeuronDevices")
            and (allow is None or bool(allow.search(name)))
            and not (deny and deny.search(name))
        )

    return matches


def _memory(group: Group) -> int | None:
    if not (text := group.selector.memory):
        return None
    if not (match := MEMORY.fullmatch(text)):
        raise group.refusal("instanceSelector.memory", 'it must be an amount such as "4", 4GiB or 512MiB')
    return round(float(match[1]) * MIB_PER_UNIT[(match[2] or "G").upper()])


def _pattern(group: Group, path: GroupPath) -> re.Pattern[str] | None:
    try:
        return re.compile(group.get(path)) if group.get(path) else None
    except (re.error, OverflowError) as error:
        raise group.refusal(path, f"it is not a regular expression: {error}") from None
