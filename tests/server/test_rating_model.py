import pytest
from hypothesis import given
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from throwdown.server.players.ratings import Skill, rate

MODEL = PlackettLuce()
SKILLS = st.builds(Skill, st.floats(-100, 200), st.floats(0.01, 12))


def test_a_new_player_starts_as_in_openskill():
    assert Skill() == (MODEL.mu, MODEL.sigma)


@pytest.mark.parametrize(("winner", "ranks"), [(0, [0, 1]), (1, [1, 0]), (None, [0, 0])])
@given(skills=st.tuples(SKILLS, SKILLS))
def test_a_result_moves_skills_as_in_openskill(winner, ranks, skills):
    teams = MODEL.rate([[MODEL.rating(*skill)] for skill in skills], ranks=ranks)
    for skill, (expected,) in zip(rate(skills, winner), teams, strict=True):
        assert skill == pytest.approx((expected.mu, expected.sigma), abs=1e-11)
