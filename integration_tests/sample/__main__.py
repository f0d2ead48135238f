from .seeds import SEEDS, seed_files

for name, text in seed_files().items():
    (SEEDS / name).write_text(text, encoding="utf-8")
