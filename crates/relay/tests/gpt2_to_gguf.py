"""Writes a GPT-2 folder from the Hugging Face hub as one GGUF file in 32-bit floats, for llama-server.

Usage: python gpt2_to_gguf.py MODEL_FOLDER OUTPUT.gguf
"""

import json
import os
import sys
from pathlib import Path

import gguf
import numpy as np
from safetensors.numpy import load_file


def add_shape(writer: gguf.GGUFWriter, config: dict[str, int]) -> None:
    writer.add_block_count(config["n_layer"])
    writer.add_context_length(config["n_positions"])
    writer.add_embedding_length(config["n_embd"])
    writer.add_feed_forward_length(4 * config["n_embd"])
    writer.add_head_count(config["n_head"])
    writer.add_layer_norm_eps(config["layer_norm_epsilon"])


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path, end_token: int) -> None:
    model = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))["model"]
    tokens = sorted(model["vocab"], key=model["vocab"].get)
    kinds = [gguf.TokenType.CONTROL if index == end_token else gguf.TokenType.NORMAL for index in range(len(tokens))]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("gpt-2")
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in model["merges"]])
    writer.add_bos_token_id(end_token)
    writer.add_eos_token_id(end_token)
    writer.add_add_bos_token(False)


def add_weights(writer: gguf.GGUFWriter, folder: Path, layers: int) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.GPT2, layers)
    for name, tensor in load_file(folder / "model.safetensors").items():
        # These are the causal mask, not weights.
        if name.endswith((".attn.bias", ".attn.masked_bias")):
            continue
        # GPT-2 stores its blocks' matrices input first.
        oriented = tensor.T if name.startswith("h.") and tensor.ndim == 2 else tensor
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight", ".bias")), np.ascontiguousarray(oriented))


def convert(folder: Path, output: Path) -> None:
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    # Renamed when whole, so that an interrupted conversion is never mistaken for a finished one.
    partial = output.with_suffix(f".{os.getpid()}.partial")
    writer = gguf.GGUFWriter(partial, "gpt2")
    add_shape(writer, config)
    add_tokenizer(writer, folder, config["eos_token_id"])
    add_weights(writer, folder, config["n_layer"])
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(output)


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
