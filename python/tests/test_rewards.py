import functools
import importlib.util
import json
import pickle

import pytest

import sudoku_check as sc
from samples import CLASH, PUZZLE, SOLUTION, array

# A puzzle and its two solutions.
SMALL, FIRST, SECOND = "..343412..434321", "1234341221434321", "2134341212434321"
PROMPT = f"For example, {FIRST} is solved. Now solve this:\n{SMALL}"
# What TRL passes beside the prompts, the completions and the columns.
TRAINER = {"completion_ids": [[5, 6], [7]], "trainer_state": object(), "log_metric": print}


def chat(role, text):
    return [{"role": role, "content": text}]


def test_sizes_may_be_mixed():
    assert sc.reward([PUZZLE, SMALL, PUZZLE], [SOLUTION, FIRST, FIRST]) == [1, 1, 0]


def test_partial_pays_nothing_if_a_clue_is_erased():
    answers = ["12343412..434321", "12343412..43432."]
    assert sc.reward([SMALL] * 2, answers, partial=0.2) == [0.1, 0]
    assert sc.reward(array(SMALL, SMALL), array(*answers), partial=0.2) == [0.1, 0]


def test_a_token_out_of_range_costs_one_cell_and_earns_nothing():
    tokens = array(FIRST).astype(int)
    for stray in (5, -1, 50_000):
        tokens[0, 0] = stray
        for answers in (tokens, tokens.reshape(1, 4, 4).tolist()):
            grades = sc.grade_many([SMALL], answers, [FIRST])
            assert (grades.verdict[0], grades.matching[0]) == ("no_answer", 0.75)
            assert sc.reward([SMALL], answers, partial=0.5) == [0]
        grade = sc.grade(SMALL, tokens[0], FIRST)
        assert (grade.verdict, grade.answer, grade.matching) == ("no_answer", None, 0.75)


@pytest.mark.parametrize(
    "columns",
    [
        {"puzzle": [SMALL] * 2, "solution": [FIRST] * 2, "level": [0.5, 0.7]},
        {"ground_truth": [SMALL] * 2},
        {"ground_truth": [FIRST] * 2, "extra_info": [{"puzzle": SMALL}] * 2},
        {"metadata": [{"puzzle": array(SMALL).reshape(4, 4).tolist()}] * 2},
        {"sudoku": [SMALL] * 2, "puzzle": [PUZZLE] * 2, "puzzle_column": "sudoku"},
        {"prompts": [PROMPT] * 2, "ground_truth": [FIRST] * 2},
        {"prompts": [chat("system", "Be brief.") + chat("user", PROMPT)] * 2},
    ],
)
def test_trl_finds_the_puzzle(columns):
    arguments = {"prompts": ["Solve it."] * 2, **TRAINER, **columns}
    for form in (str, functools.partial(chat, "assistant")):
        completions = [form(f"It is {SECOND}"), form("No.")]
        assert sc.rewards.trl(completions=completions, **arguments) == [1.0, 0.0]


def test_trl_takes_rules_from_columns_and_from_options():
    arguments = {"completions": [FIRST] * 2, "puzzle": [SMALL] * 2, **TRAINER}
    cages = [[{"sum": 2, "cells": ["r1c1"]}], None]
    assert sc.rewards.trl(**arguments, cages=cages) == [0, 1]
    assert sc.rewards.trl(**arguments, cages=[(2, [(0, 0)])], box=(2, 2)) == [0, 0]


@pytest.mark.parametrize(
    ("ground_truth", "extra_info"),
    [
        (SMALL, None),
        (array(SMALL)[0], {"index": 3}),
        (FIRST, {"puzzle": SMALL, "num_turns": None, "rollout_reward_scores": {}}),
        ({"puzzle": SMALL, "solution": FIRST}, {}),
        (json.dumps({"puzzle": SMALL, "solution": FIRST}), {}),
        (FIRST, {"question": PROMPT}),
    ],
)
def test_verl_finds_the_puzzle(ground_truth, extra_info):
    assert sc.rewards.verl("sudoku", SECOND, ground_truth, extra_info) == 1.0
    named = {"ground_truth": ground_truth, "extra_info": extra_info, "reward_router_address": ""}
    assert sc.rewards.verl(data_source="sudoku", solution_str="No.", **named) == 0.0


def test_a_row_with_no_puzzle_or_no_reply_raises():
    for ground_truth, cause in ((None, "no puzzle"), (SOLUTION, "no puzzle"), (CLASH, "invalid")):
        with pytest.raises(ValueError, match=cause):
            sc.rewards.verl("sudoku", SOLUTION, ground_truth)
    with pytest.raises(ValueError, match="no puzzle"):
        sc.rewards.trl(["Solve it."], [SOLUTION])
    with pytest.raises(TypeError, match="solution_str"):
        sc.rewards.verl(reply=SOLUTION, ground_truth=PUZZLE)


@pytest.mark.parametrize("partial", [-0.1, 1.5, float("nan")])
def test_partial_is_a_share(partial):
    with pytest.raises(ValueError, match="partial"):
        sc.reward([SMALL], [FIRST], partial=partial)


def test_rules_in_prose_are_judged_by_the_stored_solution():
    record = {"puzzle": SMALL, "rules": "Mind a knight's move.", "solution": FIRST}
    grades = [sc.grade(record, reply) for reply in (FIRST, SECOND)]
    assert [(it.verdict, it.judged) for it in grades] == [
        ("correct", "stored"),
        ("invalid", "stored"),
    ]
    with pytest.warns(UserWarning, match="stored solutions"):
        assert sc.reward([record] * 2, [FIRST, SECOND]) == [1, 0]


def test_the_policy_is_an_option():
    replies = [f"<answer>{FIRST}</answer>", f"So {FIRST}", f"<think>It is {FIRST}"]
    for extract, rewards in {"last": [1, 1, 1], "final": [1, 1, 0], "tagged": [1, 0, 0]}.items():
        trl = pickle.loads(pickle.dumps(functools.partial(sc.rewards.trl, extract=extract)))
        assert trl(prompts=[SMALL] * 3, completions=replies) == rewards
        assert [sc.rewards.verl("", reply, SMALL, extract=extract) for reply in replies] == rewards
    assert sc.reward([SMALL] * 3, replies) == [1, 1, 0]
    found = [sc.grade(SMALL, reply, extract="last").found for reply in replies]
    assert found == ["tag", "text", "reasoning"]
    for boards in (array(FIRST), array(FIRST).tolist()):
        assert sc.reward([SMALL], boards, extract="tagged") == [1]


def test_loaded_by_path_they_still_pickle():
    spec = importlib.util.spec_from_file_location("custom", sc.rewards.__file__)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    assert pickle.loads(pickle.dumps(module.verl)) is sc.rewards.verl
    assert module.trl.__name__ == "trl"


@pytest.mark.parametrize("spell", [dict, json.dumps])
def test_a_rows_rules_apply_as_a_dict_or_as_json(spell):
    row = {"prompts": ["." * 15 + "1"], "completions": [FIRST]}
    assert sc.rewards.trl(**row, info=[spell({"level": "easy"})]) == [1.0]
    assert sc.rewards.trl(**row, info=[spell({"variant": "diagonal"})]) == [0.0]


def test_only_what_the_model_wrote_earns_a_reward():
    output = {"type": "function_call_output", "call_id": "1", "output": FIRST}
    episode = f"<tool_response>\n{FIRST}\n</tool_response>\nassistant\nI give up."
    assert sc.reward([SMALL] * 2, [[output], episode]) == [0.0, 0.0]
    with pytest.raises(ValueError, match="a record with a puzzle"):
        sc.reward([SMALL], [{"puzzle": SMALL, "solution": FIRST}])
