import hashlib
import json

import pytest
import torch
from safetensors.torch import load_file, save_file
from shards import save_tensors, write_prepared
from test_model import CPU, WIDTHS, step

from training.data import collate
from training.model import Architecture, Critic
from training.siglip import teach, train
from training.siglip.data import collate_with_features, load_steps_with_features
from training.siglip.features import encode_looks, read_metadata
from training.siglip.fit import logits_of
from training.siglip.head import HEAD_FILE, from_small, load_head
from training.siglip.lora import add_lora, save_merged
from training.siglip.towers import Packed, Towers, load_towers, read_configs
from training.weights import load_weights, save_weights

# Shaped like so400m: 14 px patches, in a picture that is no whole number of them.
SHARED = {"hidden_size": 24, "intermediate_size": 40, "num_attention_heads": 2, "num_hidden_layers": 2}
CONFIG = {
    "vision_config": {**SHARED, "patch_size": 14, "image_size": 30},
    "text_config": {**SHARED, "vocab_size": 9, "max_position_embeddings": 4},
}
PINS = {"repository": "tiny/siglip", "files": {"config.json": {}, "model.safetensors": {}}, "looks": 1}


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """A tiny checkpoint, a small critic, and steps whose outcome only SigLIP's pictures and texts give away."""
    folder = tmp_path_factory.mktemp("siglip")
    torch.manual_seed(0)
    (folder / "config.json").write_text(json.dumps(CONFIG))
    towers = Towers(*read_configs(folder)).requires_grad_(False)
    save_file(towers.state_dict(), folder / "model.safetensors")
    save_weights(Critic(Architecture(WIDTHS)), folder)
    for name in ("train", "validation"):
        write_steps(folder / f"{name}.json", towers)
    return folder


def write_steps(index, towers, count=48):
    steps = [step(3, 2, i % 2).tensors for i in range(count)]
    for each in steps:
        patches = torch.randint(0, 100, (8, 3 * 14 * 14), dtype=torch.uint8)
        patches[4:] += 150 * (1 - int(each["outcome"]))
        each |= {"patches": patches, "positions": torch.arange(8) % 4, "patch_pictures": torch.arange(8) // 4}
        each |= {"look_views": torch.diag(torch.tensor([1.0, 0, 0])), "texts": torch.randn(2, 24)}
        each["looks_before"], each["looks_after"] = encode_looks(towers.vision_model, each)

    ids = [str(i) for i in range(count)]
    write_prepared(steps, index, ids)
    save_tensors(
        steps,
        index.with_suffix(".siglip.safetensors"),
        ("look_views", "patches", "positions", "patch_pictures"),
        ("looks_before", "looks_after", "texts"),
        {"views": 3, "patch_counts": 8},
        {"ids": json.dumps(ids), "siglip": json.dumps(PINS)},
    )


def arguments(work, out, *more):
    paths = [work / "train.json", "--validation", work / "validation.json", "--start-from", work, "--out", out]
    return [str(argument) for argument in (*paths, *more)]


def with_features(steps):
    return collate_with_features(steps, CPU)


def test_an_untrained_head_answers_as_the_small_critic(work):
    steps, small = load_steps_with_features(work / "train.json"), load_weights(work)
    head = from_small(small, with_features(steps).inputs.features)
    torch.testing.assert_close(logits_of(head, steps, with_features), logits_of(small, steps, with_features))


def test_the_head_learns_from_frozen_features_and_teaches_the_small_critic(work, tmp_path):
    train.main(arguments(work, tmp_path, "--pretrain-epochs", 2, "--epochs", 12, "--rate", 0.02))
    head, held = load_head(tmp_path), load_steps_with_features(work / "validation.json")
    logits = logits_of(head, held, with_features)[:, 0]
    assert logits[0::2].min() > logits[1::2].max()
    assert torch.equal(head.project.weight, load_weights(work).project.weight)

    steps = load_steps_with_features(work / "train.json")
    taught, gaps = logits_of(head, steps, with_features), []
    for weight in (0, 20):
        out = tmp_path / str(weight)
        teach.main(arguments(work, out, "--teacher", tmp_path, "--weight", weight, "--epochs", 6, "--rate", 0.002))
        learnt = logits_of(load_weights(out), steps, lambda chosen: collate(chosen, CPU))
        gaps.append(teach.distillation_loss(learnt, taught))
    assert gaps[1] < gaps[0]


def test_lora_changes_only_attention_by_at_most_rank_16_and_pins_the_result(work, tmp_path):
    train.main(arguments(work, tmp_path, "--lora", work, "--pretrain-epochs", 1, "--epochs", 1, "--lora-rate", 0.05))
    merged = tmp_path / "checkpoint/model.safetensors"
    old, new = load_file(work / "model.safetensors"), load_file(merged)
    changed = [name for name in old if not torch.equal(old[name], new[name])]
    assert len(changed) == 8 and all(name.startswith("vision") and "self_attn" in name for name in changed)
    assert 8 < torch.linalg.matrix_rank(new[changed[0]] - old[changed[0]], atol=1e-5) <= 16
    pins = read_metadata(tmp_path / HEAD_FILE, "siglip")
    assert pins["files"]["model.safetensors"]["sha256"] == hashlib.sha256(merged.read_bytes()).hexdigest()
    assert "repository" not in pins


def test_a_merged_checkpoint_gives_the_adapted_features(work, tmp_path):
    tower, example = load_towers(work).vision_model, load_steps_with_features(work / "train.json")[0].tensors
    add_lora(tower, 16)
    for parameter in tower.parameters():
        parameter.data += 0.05 * parameter.requires_grad * torch.randn_like(parameter)
    save_merged(tower, work, PINS, tmp_path)
    adapted = encode_looks(tower, example)[1]
    torch.testing.assert_close(encode_looks(load_towers(tmp_path).vision_model, example)[1], adapted)
    assert not torch.allclose(adapted, example["looks_after"], atol=1e-2)


def test_the_towers_are_those_of_the_transformers_library(work):
    transformers = pytest.importorskip("transformers")
    theirs = transformers.SiglipModel(transformers.SiglipConfig(**CONFIG)).eval()
    theirs.load_state_dict(load_file(work / "model.safetensors"), strict=False)
    ours, picture, ids = load_towers(work), 255 * torch.rand(1, 3, 30, 30), torch.tensor([4, 7, 1, 1])
    patches = torch.nn.functional.unfold(picture, 14, stride=14)[0].T
    alone = torch.arange(4), torch.zeros(4, 4)
    vision = theirs.vision_model(picture / 127.5 - 1)
    torch.testing.assert_close(
        ours.vision_model(Packed(patches, *alone, torch.full((1, 4), 0.25))),
        torch.cat([vision.last_hidden_state.mean(1), vision.pooler_output], 1),
    )
    text = ours.text_model(Packed(ids, *alone, torch.eye(4)[-1:]))
    torch.testing.assert_close(text, theirs.text_model(ids[None]).pooler_output)
