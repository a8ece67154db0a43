"""These tests need the `train` extra, and download nothing."""

import string

import pytest


@pytest.fixture(scope="session")
def tiny_model(riddles):
    """Saves a model with random weights and a tokenizer in a folder, as Hugging Face has them."""
    import tokenizers
    import torch
    import transformers

    torch.set_num_threads(1)  # With tiny matrices, more threads only wait for each other.
    words = sorted({word for text, _, _ in riddles(400, 0) for word in text[:-1].lower().split()})
    letters = [*string.ascii_lowercase, "."]

    def save(folder, family="bert", masked_lm=False, **settings):
        if family == "bert":
            special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
            pad, unknown, first, last, mask = special
            pieces = [*special, *words, *letters, *(f"##{letter}" for letter in letters)]
            vocab = {piece: i for i, piece in enumerate(pieces)}
            rules = tokenizers.Tokenizer(tokenizers.models.WordPiece(vocab, unk_token=unknown))
            rules.pre_tokenizer = tokenizers.pre_tokenizers.BertPreTokenizer()
        else:
            special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
            first, pad, last, unknown, mask = special
            pieces = [*special, *(f"▁{word}" for word in words), "▁", *letters]
            rules = tokenizers.Tokenizer(tokenizers.models.Unigram([(p, -1.0) for p in pieces], 3))
            rules.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace()
        rules.normalizer = tokenizers.normalizers.Lowercase()
        rules.post_processor = tokenizers.processors.TemplateProcessing(
            single=f"{first} $A {last}",
            special_tokens=[(t, pieces.index(t)) for t in (first, last)],
        )
        transformers.PreTrainedTokenizerFast(
            tokenizer_object=rules,
            pad_token=pad,
            unk_token=unknown,
            cls_token=first,
            sep_token=last,
            mask_token=mask,
        ).save_pretrained(folder)
        config = transformers.AutoConfig.for_model(
            family,
            vocab_size=len(pieces),
            pad_token_id=pieces.index(pad),
            num_attention_heads=2,
            **settings,
        )
        torch.manual_seed(0)
        kind = transformers.AutoModelForMaskedLM if masked_lm else transformers.AutoModel
        model = kind.from_config(config).eval()
        with torch.no_grad():  # Biases start at 0 and norms at 1, which would hide their misuse.
            for parameter in model.parameters():
                if parameter.ndim == 1:
                    parameter += 0.2 * torch.randn_like(parameter)
        model.save_pretrained(folder)
        return model.base_model

    return save
