"""The link between two nodes, over packets that are lost, late and doubled."""

from random import Random

import pytest

from throwdown.server.cluster import link
from throwdown.server.cluster.link import NodeLink, Packet


@pytest.mark.parametrize("seed", range(20))
def test_lines_arrive_once_whole_and_in_order(seed, monkeypatch):
    monkeypatch.setattr(link, "_MAX_BODY", 7)
    monkeypatch.setattr(link, "_MAX_RESENT", 300)
    dice, ends = Random(seed), [NodeLink(0, 0), NodeLink(1, 0)]
    sent, received, in_flight = ([], []), ([], []), []
    for tick in range(400):
        now, is_stormy = tick / 4, tick < 200
        for side, end in enumerate(ends):
            packets = end.beat(now)
            if is_stormy and dice.random() < 0.5:
                sent[side].append(line := b"%d" % tick * dice.randrange(8))
                packets += end.send(line + b"\n", now)
            for packet in packets:
                for _ in range(dice.choice([0, 1, 1, 2]) if is_stormy else 1):
                    due = now + is_stormy * dice.choice([0, 0, 0, 1, 5])
                    in_flight.append((due, 1 - side, packet.packed()))
        for _, side, data in [each for each in in_flight if each[0] <= now]:
            received[1 - side].extend(ends[side].receive(Packet.unpack(data), now))
        in_flight = [each for each in in_flight if each[0] > now]
        assert all(received[side] == sent[side][: len(received[side])] for side in (0, 1))
    assert received == sent
    assert [end.out_of_touch_for(now) for end in ends] == [0, 0]


def test_a_node_counts_as_unheard_while_something_that_it_sent_is_missing():
    speaker, listener = NodeLink(0, 0), NodeLink(1, 0)
    (late,) = speaker.send(b"throw\n", 1)
    listener.receive(*speaker.beat(1.25), 1.25)
    assert listener.heard_until == 0
    assert listener.receive(late, 2) == [b"throw"]
    listener.receive(*speaker.beat(2.25), 2.25)
    assert listener.heard_until == 2.25


def test_a_node_that_speaks_but_confirms_nothing_is_out_of_touch():
    unheard, deaf = NodeLink(0, 0), NodeLink(1, 0)
    unheard.send(b"hello\n", 1)
    unheard.receive(*deaf.beat(11), 11)
    assert (unheard.heard_until, unheard.out_of_touch_for(11)) == (11, 10)
