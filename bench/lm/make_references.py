"""Writes the toy models and the values from Transformers that the tests of crates/lm compare with.

The toy models have seeded random weights. They cover what no small published model does.
"""

import json
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors
from transformers import AutoModel, AutoModelForCausalLM, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerFast

TESTS = Path(__file__).resolve().parents[2] / "crates" / "lm" / "tests"
TOYS = TESTS / "toy-models"
# MPNet takes token 1 for padding.
WORDS = ["<s>", "<pad>", "</s>", "<unk>", "▁", *"abcdefghijklmnopqrstuvwxyz.,:"]
LONG_TEXT = "the quick brown fox jumps over the lazy dog, " * 4
LABELS = ["horse", "cow", "killer whale"]
SIZES = {"vocab_size": len(WORDS), "hidden_size": 24, "intermediate_size": 40, "num_hidden_layers": 2}
CHAT_TEMPLATE = """{{ bos_token }}
{%- for message in messages %}
    {% if message.role != 'user' %}{{ raise_exception('only users') }}{% endif %}
{{ message.role }}: {{ message['content'].strip() }}.
{%- endfor %}
{% if add_generation_prompt %} reply:{% endif %}"""


def toy_tokenizer(template: str) -> PreTrainedTokenizerFast:
    tokenizer = Tokenizer(models.BPE({word: index for index, word in enumerate(WORDS)}, [], unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="never")
    tokenizer.decoder = decoders.Metaspace(prepend_scheme="never")
    tokenizer.post_processor = processors.TemplateProcessing(single=template, special_tokens=[("<s>", 0), ("</s>", 2)])
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, bos_token="<s>", eos_token="</s>")


def save_toy(name: str, model: PreTrainedModel, tokenizer: PreTrainedTokenizerFast, shard_size: str = "1GB") -> None:
    torch.manual_seed(2022)
    for parameter in model.parameters():
        torch.nn.init.normal_(parameter, std=0.4)
    model.save_pretrained(TOYS / name, max_shard_size=shard_size)
    tokenizer.save_pretrained(TOYS / name)


def save_pooling(name: str, mode: str) -> None:
    modules = [("", "Transformer"), ("1_Pooling", "Pooling")]
    listed = [{"path": path, "type": f"sentence_transformers.models.{kind}"} for path, kind in modules]
    (TOYS / name / "modules.json").write_text(json.dumps(listed) + "\n")
    (TOYS / name / "1_Pooling").mkdir(exist_ok=True)
    (TOYS / name / "1_Pooling" / "config.json").write_text(json.dumps({f"pooling_mode_{mode}": True}) + "\n")


def save_toys() -> None:
    rope = {
        "rope_type": "llama3",
        "rope_theta": 500.0,
        "factor": 8.0,
        "low_freq_factor": 1.0,
        "high_freq_factor": 4.0,
        "original_max_position_embeddings": 64,
    }
    ends = {"bos_token_id": 0, "eos_token_id": 2}
    llama = transformers.LlamaConfig(
        **SIZES, **ends, num_attention_heads=4, num_key_value_heads=2, head_dim=8, max_position_embeddings=256,
        rope_parameters=rope, tie_word_embeddings=False,
    )  # fmt: skip
    chat_tokenizer = toy_tokenizer("<s> $A")
    chat_tokenizer.chat_template = CHAT_TEMPLATE
    save_toy("llama3-sharded-bf16", transformers.LlamaForCausalLM(llama).bfloat16(), chat_tokenizer, "12KB")

    gpt2 = transformers.GPT2Config(
        **ends, vocab_size=len(WORDS), n_embd=24, n_inner=40, n_layer=2, n_head=3, n_positions=200,
        scale_attn_by_inverse_layer_idx=True, tie_word_embeddings=False,
    )  # fmt: skip
    save_toy("gpt2-f16", transformers.GPT2LMHeadModel(gpt2).half(), toy_tokenizer("$A"))

    encoder = {**SIZES, "num_attention_heads": 3, "max_position_embeddings": 200}
    framing = toy_tokenizer("<s> $A </s>")
    save_toy("bert-first-token", transformers.BertModel(transformers.BertConfig(**encoder)).half(), framing)
    save_pooling("bert-first-token", "cls_token")
    save_toy("mpnet-max", transformers.MPNetModel(transformers.MPNetConfig(**encoder)).half(), framing)
    save_pooling("mpnet-max", "max_tokens")


def locate(name: str) -> str:
    return str(TOYS / name) if (TOYS / name).is_dir() else name


def causal_values(name: str, context: str, continuations: list[str], message: str | None = None) -> dict[str, Any]:
    tokenizer = AutoTokenizer.from_pretrained(locate(name))
    model = AutoModelForCausalLM.from_pretrained(locate(name), dtype=torch.float32)
    if message is not None:
        conversation = [{"role": "user", "content": message}]
        context = tokenizer.apply_chat_template(conversation, tokenize=False, add_generation_prompt=True)

    def encode(text: str) -> torch.Tensor:
        return tokenizer(text, add_special_tokens=message is None, return_tensors="pt").input_ids

    start = encode(context).shape[1]
    log_probs = {}
    for continuation in continuations:
        tokens = encode(context + continuation)
        predicted = model(tokens).logits[0, start - 1 : -1].log_softmax(-1)
        log_probs[continuation] = round(predicted.gather(1, tokens[0, start:, None]).sum().item(), 5)
    written = model.generate(encode(context), max_new_tokens=16, do_sample=False)[0, start:].tolist()
    finished = written[-1] == tokenizer.eos_token_id
    text = tokenizer.decode(written[:-1] if finished else written)
    return {
        "model": name,
        "message": message,
        "context": context,
        "log_probs": log_probs,
        "text": text,
        "finished": finished,
    }


def vector_values(name: str, texts: list[str], pooling: str) -> dict[str, Any]:
    tokenizer = AutoTokenizer.from_pretrained(locate(name))
    model = AutoModel.from_pretrained(locate(name), dtype=torch.float32)

    def embed(text: str) -> torch.Tensor:
        if pooling == "middle":
            states = model(tokenizer(f"The {text}", return_tensors="pt").input_ids, output_hidden_states=True)
            middle = states.hidden_states[(model.config.num_hidden_layers + 1) // 2][0]
            return middle[len(tokenizer("The").input_ids) :].mean(0)
        states = model(tokenizer(text, return_tensors="pt").input_ids).last_hidden_state[0]
        unit_mean = torch.nn.functional.normalize(states.mean(0), dim=0)
        return {"first": states[0], "max": states.amax(0), "unit mean": unit_mean}[pooling]

    starts = [[round(value, 5) for value in embed(text)[:24].tolist()] for text in texts]
    return {"model": name, "texts": texts, "starts": starts}


def write_lines(file: str, rows: list[dict[str, Any]]) -> None:
    (TESTS / "reference" / file).write_text("".join(json.dumps(row) + "\n" for row in rows))


def main() -> None:
    torch.set_grad_enabled(False)
    save_toys()
    smol = "HuggingFaceTB/SmolLM2-135M-Instruct"
    question = "Q: If lions and giraffes have property P, do rabbits have property P? A:"
    write_lines(
        "continuations.jsonl",
        [
            causal_values("distilbert/distilgpt2", question, [" Yes", " No", " Rabbits have property P."]),
            causal_values("openai-community/gpt2", "Lions and giraffes are", [" mammals"]),
            causal_values(smol, "", ["Yes", "Paris"], "What is the capital of France?"),
            causal_values("llama3-sharded-bf16", LONG_TEXT, ["a", "the end."]),
            causal_values("llama3-sharded-bf16", "", [" yes", " no"], " do mice sing "),
            causal_values("gpt2-f16", LONG_TEXT, ["a", "the end."]),
        ],
    )
    write_lines(
        "vectors.jsonl",
        [
            vector_values("sentence-transformers/all-MiniLM-L6-v2", LABELS, "unit mean"),
            vector_values("bert-first-token", [*LABELS, LONG_TEXT], "first"),
            vector_values("mpnet-max", [*LABELS, LONG_TEXT], "max"),
            vector_values("openai-community/gpt2", LABELS, "middle"),
            vector_values("openai-community/openai-gpt", LABELS, "middle"),
            vector_values(smol, LABELS, "middle"),
        ],
    )


if __name__ == "__main__":
    main()
