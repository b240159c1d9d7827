from random import Random

from throwdown.server.fights.salts import SaltSupply


def test_no_byte_goes_into_two_salts():
    supply = SaltSupply(Random(1).randbytes)
    assert b"".join(supply.take(16) for _ in range(200)) == Random(1).randbytes(3200)


def test_a_salt_is_whole_though_a_draw_runs_out_in_it():
    supply = SaltSupply(Random(1).randbytes)
    assert [len(supply.take(size)) for size in (1000, 30, 5000)] == [1000, 30, 5000]
