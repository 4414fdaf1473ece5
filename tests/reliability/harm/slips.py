"""Slips of the hand, which can hit any value of any manifest. Each changes `spec`, and says what it did."""


class NothingToChange(Exception):
    """The spec has no value of the sort that a slip needs."""


def _places(value, path=""):
    """Each value's container, key and path."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key, f"{path}.{key}"
        if isinstance(item, dict | list):
            yield from _places(item, f"{path}.{key}")


def _pick(chance, spec, *types):
    """First a section and then a place in it, so that a long section does not draw every slip."""
    places = [place for place in _places(spec) if type(place[0][place[1]]) in types]
    if not places:
        raise NothingToChange
    section = chance.choice(sorted({path.split(".")[1] for _, _, path in places}))
    return chance.choice([place for place in places if place[2].split(".")[1] == section])


def typo(chance, spec):
    holder, key, path = _pick(chance, spec, str, int)
    if isinstance(value := holder[key], int):
        holder[key] = value // 10
    else:
        at = chance.randrange(max(len(value) - 6, 0), max(len(value) - 1, 1))
        holder[key] = value[:at] + value[at : at + 2][::-1] + value[at + 2 :]
    return f"{path} = {holder[key]}"


def drop_list(chance, spec):
    holder, key, path = _pick(chance, spec, list, dict)
    del holder[key]
    return path


def drop_entry(chance, spec):
    holder, key, path = _pick(chance, spec, list)
    if holder[key]:
        del holder[key][at := chance.randrange(len(holder[key]))]
        return f"{path}.{at}"
    return None


def drop_field(chance, spec):
    holder, key, path = _pick(chance, spec, str, int, bool)
    del holder[key]
    return path


def at(value, path, default=None):
    for key in path.split("."):
        if not isinstance(value, dict) or key not in value:
            return default
        value = value[key]
    return value


def put(spec, path, value):
    """None removes the field. Gives the edit in words."""
    *parents, last = path.split(".")
    for key in parents:
        spec = spec.setdefault(key, {})
    if value is None:
        spec.pop(last, None)
    else:
        spec[last] = value
    return f"{path} = {value}"


def change(chance, spec, path, *values):
    """To one of the values that it does not have."""
    return put(spec, path, chance.choice([value for value in values if value != at(spec, path)]))


SLIPS = {typo: 5, drop_list: 3, drop_entry: 2, drop_field: 2}
