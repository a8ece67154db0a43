title: "spacy-wsd"
description: >-
  Trains and evaluates word-sense pipelines. `train` builds the all-words model `fast` or,
  with `--vars.data FILE`, classifiers for your own senses. Results go to training/.

vars:
  data: ""
  key: ""
  inventory: ""
  config: ""
  pipeline: "en_core_web_sm"
  target: ""
  encoder: ""
  entries: ""
  encoding: "utf-8"
  model: "training/model-best"
  at:
    raganato: "https://raw.githubusercontent.com/HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets"
    baselines: "https://raw.githubusercontent.com/luofuli/word-sense-disambiguation/6854181cc91d4f2d89d5e6577cd93d72f74a04d2/data/All_Words_WSD/Output_Systems_ALL"
    senseval2: "https://raw.githubusercontent.com/kanghj/embeddings_ims/31956ae402cd5636f6113ec497cb737cd0189010"
    senseval3: "https://raw.githubusercontent.com/astory/cs4740_3/21e2e43d3137c6266b695460bd5ef5992013f921"
    lexen: "https://raw.githubusercontent.com/GliteTech/lexen/e3466f492ebfe7aac2826c20487e6de820c73dcc"
    masc: "https://raw.githubusercontent.com/google-research-datasets/word_sense_disambigation_corpora/894bf257296d1994df55c17fde0b09192644c74f"
    glosses: "https://raw.githubusercontent.com/cltl/pwgc/91baa54a52e75050efd2e2cc10ffb288531e07fb/pwgc/merged"
    cili: "https://raw.githubusercontent.com/globalwordnet/cili/dfc99e15e11e5b20e143f29386220d7b69805628"
    omw: "https://raw.githubusercontent.com/omwn/omw-data/f75be19ec590da12a7a5665e361690b5badb7a25/wns"
    freeling: "https://raw.githubusercontent.com/TALP-UPC/FreeLing/e08efbc6219b24c7255e3cb7bccaa13905b4c0e4/data"
    archives: "https://codeload.github.com"

directories: ["assets", "training", "packages"]

workflows:
  all: ["train", "evaluate", "package"]
  train-encoder: ["finetune-encoder", "export-encoder"]
  rebuild: ["finetune-encoder", "export-encoder", "train", "bundle"]
  train-multilingual: ["finetune-multilingual", "export-multilingual", "bundle-multilingual"]

# A variable goes in as "--name=${vars.name}". Windows leaves the quotes on, and these commands
# know to take them off.
commands:
  # What this reads depends on vars.data, so it skips finished steps itself.
  - name: "train"
    help: "Train on vars.data or, without it, the all-words model `fast`"
    script:
      - >-
        python -m spacy_wsd.training train "--data=${vars.data}" "--key=${vars.key}"
        "--inventory=${vars.inventory}" "--config=${vars.config}" "--pipeline=${vars.pipeline}"
        "--encoding=${vars.encoding}"

  - name: "evaluate"
    help: "Score vars.model on Raganato ALL, with gold targets and from raw text"
    script:
      - 'python -m spacy_wsd evaluate assets/raganato2017/ALL/ALL.data.xml "--pipeline=${vars.model}"'
      - 'python -m spacy_wsd evaluate assets/raganato2017/ALL/ALL.data.xml "--pipeline=${vars.model}" --raw'
    deps: ["assets/raganato2017/ALL/ALL.data.xml", "${vars.model}"]

  - name: "package"
    help: "Build vars.model into an installable package"
    script:
      - 'python -m spacy_wsd.training package "--model=${vars.model}"'
    deps: ["${vars.model}"]

  - name: "finetune-encoder"
    help: "Fine-tune vars.encoder, or that of configs/encoder.cfg; resumes from its checkpoint"
    script:
      - 'python -m spacy_wsd.training finetune "--encoder=${vars.encoder}"'

  - name: "export-encoder"
    help: "Save the encoder in int8 as training/accurate, calibrated, and check what int8 costs"
    script:
      - 'python -m spacy_wsd.training export "--encoder=${vars.encoder}"'
    deps: ["training/encoder/checkpoint.pt", "configs/encoder.cfg"]
    outputs: ["training/accurate"]

  - name: "bundle"
    help: "Copy the trained weights into the package's source (checkout only)"
    script:
      - "python -m spacy_wsd.training bundle"

  - name: "finetune-multilingual"
    help: "Fine-tune the encoder for other languages; resumes from its checkpoints"
    script:
      - "python -m spacy_wsd.training multilingual finetune"

  - name: "export-multilingual"
    help: "Save that encoder in int8, calibrated, with the lexicons, in training/multilingual"
    script:
      - "python -m spacy_wsd.training multilingual export"

  - name: "bundle-multilingual"
    help: "Copy those into the source of spacy-wsd-languages (checkout only)"
    script:
      - "python -m spacy_wsd.training multilingual bundle"

  - name: "cluster"
    help: "Discover the senses of vars.target, or of all frequent words, in vars.data"
    script:
      - >-
        python -m spacy_wsd.training cluster "--data=${vars.data}" "--target=${vars.target}"
        "--config=${vars.config}" "--pipeline=${vars.pipeline}" "--encoding=${vars.encoding}"

  - name: "ohara"
    help: "Regenerate Tables 1 to 4 of O'Hara et al. 2004"
    script:
      - "python -m spacy_wsd.experiments.ohara assets/senseval3-english-ls training/ohara.md"
    deps: ["assets/senseval3-english-ls"]
    outputs: ["training/ohara.md"]

  - name: "lupsa"
    help: "Rerun Lupsa and Tatar 2005 on vars.data or, without it, on three public data sets"
    script:
      - >-
        python -m spacy_wsd.experiments.lupsa training/lupsa "--data=${vars.data}" "--key=${vars.key}"
        "--pipeline=${vars.pipeline}" "--entries=${vars.entries}"

  - name: "unpack"
    help: "Put the archives of `spacy project assets --extra` in their places"
    script:
      - python -m spacy_wsd.training unpack assets/archives/semeval2010.tar.gz assets/semeval2010-task14/test_data SemEval-2010/test_data
      - python -m spacy_wsd.training unpack assets/archives/semeval2010.tar.gz assets/semeval2010-task14/evaluation SemEval-2010/evaluation
      - python -m spacy_wsd.training unpack assets/archives/masc.tar.gz assets/english-training/masc/masc masc
      - python -m spacy_wsd.training unpack assets/archives/oanc-1.tar.gz assets/english-training/oanc/technical technical
      - python -m spacy_wsd.training unpack assets/archives/oanc-2.tar.gz assets/english-training/oanc/written_2 written_2
      - python -m spacy_wsd.training unpack assets/archives/verb.xml.gz assets/english-training/glosses/verb.xml
      - python -m spacy_wsd.training unpack assets/archives/adv.xml.gz assets/english-training/glosses/adv.xml
      - python -m spacy_wsd.training unpack assets/archives/english-wordnet.tar.gz assets/wordnet-links/english-wordnet src/yaml

# `spacy project assets` fetches the first two, and `--extra` the rest. A folder comes as the
# archive of a commit: a git asset can follow a branch, but cannot be pinned to a commit.
assets:
  # Benchmarks, credited in their own README files. Nothing that is bundled is trained on them.
  - {dest: assets/raganato2017/ALL/ALL.data.xml, url: "${vars.at.raganato}/ALL/ALL.data.xml", checksum: "24d096af2ec39e1b72d51dccb03c4b05"}
  - {dest: assets/raganato2017/ALL/ALL.gold.key.txt, url: "${vars.at.raganato}/ALL/ALL.gold.key.txt", checksum: "4d68d8d12b44ab197acb6f30256d421f"}
  - {dest: assets/raganato2017/Output_Systems_ALL/WNFirstsense.key, extra: true, url: "${vars.at.baselines}/WNFirstsense.key", checksum: "c5e281c41222355ffe7f6fcab68a0e46"}
  - {dest: assets/raganato2017/README, extra: true, url: "${vars.at.raganato}/README", checksum: "8669e2f2b04fd94a1cf5057ac01e89b9"}
  - {dest: assets/raganato2017/semeval2007/semeval2007.data.xml, extra: true, url: "${vars.at.raganato}/semeval2007/semeval2007.data.xml", checksum: "a6af8d9dba6f5a82b173acfe664948b4"}
  - {dest: assets/raganato2017/semeval2007/semeval2007.gold.key.txt, extra: true, url: "${vars.at.raganato}/semeval2007/semeval2007.gold.key.txt", checksum: "1d3e8a10d94f683e2685e7d7358da7e4"}
  - {dest: assets/raganato2017/semeval2013/semeval2013.data.xml, extra: true, url: "${vars.at.raganato}/semeval2013/semeval2013.data.xml", checksum: "df4443be3bba7e9a7aeeb2928c0b87fb"}
  - {dest: assets/raganato2017/semeval2013/semeval2013.gold.key.txt, extra: true, url: "${vars.at.raganato}/semeval2013/semeval2013.gold.key.txt", checksum: "da22c99a7caccde1c7c0096473f40e15"}
  - {dest: assets/raganato2017/semeval2015/semeval2015.data.xml, extra: true, url: "${vars.at.raganato}/semeval2015/semeval2015.data.xml", checksum: "ebeca3e687e71f3900510413d52ced38"}
  - {dest: assets/raganato2017/semeval2015/semeval2015.gold.key.txt, extra: true, url: "${vars.at.raganato}/semeval2015/semeval2015.gold.key.txt", checksum: "e257e6ff4551eb6c49620ab1e7cb679f"}
  - {dest: assets/raganato2017/senseval2/senseval2.data.xml, extra: true, url: "${vars.at.raganato}/senseval2/senseval2.data.xml", checksum: "9a61e8d9afdf88703335b08a96a2e6fb"}
  - {dest: assets/raganato2017/senseval2/senseval2.gold.key.txt, extra: true, url: "${vars.at.raganato}/senseval2/senseval2.gold.key.txt", checksum: "57dead32bd6c4d8275cf07b88b42387e"}
  - {dest: assets/raganato2017/senseval3/senseval3.data.xml, extra: true, url: "${vars.at.raganato}/senseval3/senseval3.data.xml", checksum: "d237cfb8f11c6f8f7e3d159ea7996605"}
  - {dest: assets/raganato2017/senseval3/senseval3.gold.key.txt, extra: true, url: "${vars.at.raganato}/senseval3/senseval3.gold.key.txt", checksum: "41191bcd90432ff0567b1a0a2928f3e4"}
  - {dest: assets/senseval-scoring/sampletask.key, extra: true, url: "${vars.at.senseval3}/scoring/sampletask.key", checksum: "26d72536c96915cd6b0917589a361a65"}
  - {dest: assets/senseval-scoring/sampletask.system.answers, extra: true, url: "${vars.at.senseval3}/scoring/sampletask.system.answers", checksum: "ddd49b3032a0fa81bf7d1dd3380a2ce1"}
  - {dest: assets/senseval2-spanish-ls/test/key, extra: true, url: "${vars.at.senseval2}/answers%2Bmisc/tasks/spanish-lex-sample/key", checksum: "b6ccd6f4c185772dfe5deea8c52942d3"}
  - {dest: assets/senseval2-spanish-ls/test/test.xml, extra: true, url: "${vars.at.senseval2}/corpora/spanish-lex-sample/test/test.xml", checksum: "588d563200a60eae38d53b6f48e94e2d"}
  - {dest: assets/senseval2-spanish-ls/train/training.xml, extra: true, url: "${vars.at.senseval2}/corpora/spanish-lex-sample/train/training.xml", checksum: "4237b375e36be6c9efba551ca02e3836"}
  - {dest: assets/senseval3-english-ls/EnglishLS.README, extra: true, url: "${vars.at.senseval3}/EnglishLS.test/EnglishLS.README", checksum: "27650527c07c86358f371acd95924639"}
  - {dest: assets/senseval3-english-ls/EnglishLS.sensemap, extra: true, url: "${vars.at.senseval3}/EnglishLS.test/EnglishLS.sensemap", checksum: "687baa3f5c04b99d26d62a54302095a7"}
  - {dest: assets/senseval3-english-ls/EnglishLS.test, extra: true, url: "${vars.at.senseval3}/EnglishLS.test/EnglishLS.test", checksum: "be8e24e1ca663f0ad1f7dd69472992cb"}
  - {dest: assets/senseval3-english-ls/EnglishLS.test.key, extra: true, url: "${vars.at.senseval3}/EnglishLS.test/EnglishLS.test.key", checksum: "e9065049e9bcfc245a49ae25ca99bf54"}
  - {dest: assets/senseval3-english-ls/EnglishLS.train, extra: true, url: "${vars.at.senseval3}/EnglishLS.train/EnglishLS.train", checksum: "4c412e88f32e5531195889bf8e09cb13"}
  - {dest: assets/senseval3-english-ls/EnglishLS.train.key, extra: true, url: "${vars.at.senseval3}/EnglishLS.train/EnglishLS.train.key", checksum: "d90127b2e55a983a5ad42eaa1eb702b4"}
  - {dest: assets/lexen/lexen-v1.data.xml, extra: true, url: "${vars.at.lexen}/exports/raganato/lexen-v1/lexen-v1.data.xml", checksum: "d11f647f16030f47740a78c704b31c76"}
  - {dest: assets/lexen/lexen-v1.gold.key.txt, extra: true, url: "${vars.at.lexen}/exports/raganato/lexen-v1/lexen-v1.gold.key.txt", checksum: "bb2274cf67b5883f864137d4097accbf"}
  - {dest: assets/lexen/NOTICE, extra: true, url: "${vars.at.lexen}/NOTICE", checksum: "ff631a0dafa003849fb1c6878fea08b7"}
  - {dest: assets/archives/semeval2010.tar.gz, extra: true, url: "${vars.at.archives}/NoahAmsel/GCN-4-Word-Sense-Induction/tar.gz/275243edc956d0ca848d1f5c5961b67004d2b665"}
  # Material for the bundled models: MASC, OANC, WordNet's tagged glosses, links between wordnets.
  - {dest: assets/archives/masc.tar.gz, extra: true, url: "${vars.at.archives}/google-research-datasets/word_sense_disambigation_corpora/tar.gz/894bf257296d1994df55c17fde0b09192644c74f"}
  - {dest: assets/english-training/masc/manual_map.txt, extra: true, url: "${vars.at.masc}/manual_map.txt", checksum: "881315d0b16fbd5b436de62b190395b4"}
  - {dest: assets/english-training/masc/license.txt, extra: true, url: "${vars.at.masc}/license.txt", checksum: "da48863f6b62ac18658a54a8d0f035fd"}
  - {dest: assets/archives/oanc-1.tar.gz, extra: true, url: "${vars.at.archives}/Jguan0330/docsearch/tar.gz/d0302df554b3ba1f47284c3e2fd279b53490b691"}
  - {dest: assets/archives/oanc-2.tar.gz, extra: true, url: "${vars.at.archives}/ucsd-cse15l-w23/skill-demo1-data/tar.gz/590801d0eef26c9d333c066e7a2b3cc31e985e3a"}
  - {dest: assets/archives/verb.xml.gz, extra: true, url: "${vars.at.glosses}/verb.xml.gz"}
  - {dest: assets/archives/adv.xml.gz, extra: true, url: "${vars.at.glosses}/adv.xml.gz"}
  - {dest: assets/wordnet-links/ili-map-pwn30.tab, extra: true, url: "${vars.at.cili}/ili-map-pwn30.tab", checksum: "1d90c4b64be813e38c5bba54fb99d26a"}
  - {dest: assets/archives/english-wordnet.tar.gz, extra: true, url: "${vars.at.archives}/globalwordnet/english-wordnet/tar.gz/d94538ad0df3d7a4c77837bde6af69d7a6592c32"}
  # The wordnets that the bundled lexicons start from.
  - {dest: assets/other-languages/lexicons/es.senses30.src, extra: true, url: "${vars.at.freeling}/es/senses30.src", checksum: "73f66bf6f4eed434741661b4d2d4615d"}
  - {dest: assets/other-languages/lexicons/pt.senses30.src, extra: true, url: "${vars.at.freeling}/pt/senses30.src", checksum: "d01d11e9fffe11098d10b6738cdc1485"}
  - {dest: assets/other-languages/lexicons/ita-wn-data-ita.tab, extra: true, url: "${vars.at.omw}/ita/wn-data-ita.tab", checksum: "909511ccca6cff35cc20f94ceb955630"}
  - {dest: assets/other-languages/lexicons/iwn-wn-data-ita.tab, extra: true, url: "${vars.at.omw}/iwn/wn-data-ita.tab", checksum: "d407cd624054ded81e8a317cda00a35d"}
  - {dest: assets/other-languages/lexicons/mcr-wn-data-cat.tab, extra: true, url: "${vars.at.omw}/mcr/wn-data-cat.tab", checksum: "5f1daaa84e00c103700560c3bbaa666a"}
