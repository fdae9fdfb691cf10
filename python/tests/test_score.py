import asyncio
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from viscritic import AsyncCritic, Critic, CriticError


def test_paths_and_bytes_give_one_verdict(critic, pictures, monkeypatch):
    verdict = critic.score(**pictures, action="CLICK(66, 42)")
    assert verdict.regions and verdict.reason in verdict.text
    assert verdict.to_json()["regions"][0]["width"] == verdict.regions[0].width
    monkeypatch.chdir(pictures["before"].parent)
    action = {"type": "click", "x": 66, "y": 42}
    assert critic.score(pictures["before"].name, pictures["after"].read_bytes(), action) == verdict


def test_threads_get_their_own_answers(critic):
    def width_seen(width):
        dark, light = ({"data": bytes([v, v, v, 255]) * width * 40, "width": width, "height": 40} for v in [0, 255])
        return critic.score(dark, light, "click 保存\u2028").regions[0].width

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(width_seen, [64, 96, 128])) == [64, 96, 128]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"before": "missing.png"}, "bad-picture"),
        ({"before": b"not a picture"}, "bad-picture"),
        ({"before": object()}, "bad-input"),
        ({"action": ""}, "bad-action"),
        ({"action": {"type": "click", "x": float("nan"), "y": 1}}, "bad-input"),
    ],
)
def test_bad_input_is_an_error_with_a_code(critic, pictures, change, code):
    with pytest.raises(CriticError) as caught:
        critic.score(**{**pictures, "action": "click Save", **change})
    assert pickle.loads(pickle.dumps(caught.value)).code == code
    assert caught.value.text.startswith("VisCritic: this action was not judged.")


def test_a_bad_model_fails_at_once(tmp_path):
    with pytest.raises(CriticError, match="manifest.json") as caught:
        Critic(model=tmp_path)
    assert caught.value.code == "bad-model"


def test_asyncio_survives_a_cancelled_call_and_refuses_after_closing(pictures):
    async def main():
        async with AsyncCritic(threshold=0) as critic:
            dropped = asyncio.create_task(critic.score(**pictures, action="click Save"))
            await asyncio.sleep(0.01)
            dropped.cancel()
            assert (await critic.score(pictures["before"], pictures["before"], "click Save")).regions == []
            assert critic.threshold == 0
        with pytest.raises(CriticError, match="closed"):
            await critic.score(**pictures, action="click Save")

    asyncio.run(main())
