# Probes for Python, as `Dialect` in the parent folder describes. This stands before the user's
# code and is compiled with every edit, so it is short and adds one name.
def tiltile_start(fuel: int, records_coverage: int) -> object:
    from os import write

    burnt, lap, passed = 0, 1024, {-1}

    def probe(number: int) -> None:
        nonlocal burnt, lap, passed
        burnt += 1
        if burnt >= fuel:
            write(2, b"\n@tiltile spent\n")
            raise SystemExit(3)
        if records_coverage:
            if burnt == lap:
                lap, passed = lap * 2, {-1}
                write(2, b"\n@tiltile lap\n")
            if number not in passed:
                passed.add(number)
                write(2, b"\n@tiltile %d\n" % number)

    return probe
