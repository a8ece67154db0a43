title: "spacy-wsd"
description: >-
  Trains and evaluates word-sense pipelines. `train` builds the all-words model from SemCor and
  WordNet or, with `--vars.data FILE`, classifiers for your own senses. Results go to training/.

vars:
  data: ""
  key: ""
  inventory: ""
  config: ""
  pipeline: "en_core_web_sm"
  target: ""
  encoder: ""
  entries: ""
  model: "training/model-best"

directories: ["assets", "training", "packages"]

workflows:
  all: ["train", "evaluate", "package"]
  train-encoder: ["finetune-encoder", "export-encoder"]

commands:
  # What this reads depends on vars.data, so it skips finished steps itself.
  - name: "train"
    help: "Train on vars.data or, without it, the all-words model `fast`"
    script:
      - >-
        python -m spacy_wsd.training train "--data=${vars.data}" "--key=${vars.key}"
        "--inventory=${vars.inventory}" "--config=${vars.config}" "--pipeline=${vars.pipeline}"

  - name: "evaluate"
    help: "Score vars.model on Raganato ALL, with gold targets and from raw text"
    script:
      - 'python -m spacy_wsd evaluate assets/raganato2017/ALL/ALL.data.xml "--pipeline=${vars.model}"'
      - 'python -m spacy_wsd evaluate assets/raganato2017/ALL/ALL.data.xml "--pipeline=${vars.model}" --raw'
    deps: ["assets/raganato2017/ALL/ALL.data.xml", "${vars.model}"]

  - name: "package"
    help: "Build vars.model into an installable package"
    script:
      - 'python -m spacy package "${vars.model}" packages --name wsd --build wheel --force'
    deps: ["${vars.model}"]

  - name: "finetune-encoder"
    help: "Fine-tune vars.encoder, or that of configs/encoder.cfg; resumes from its checkpoint"
    script:
      - 'python -m spacy_wsd.training finetune "--encoder=${vars.encoder}"'

  - name: "export-encoder"
    help: "Join the encoder to `fast` in training/accurate, in int8, and check what that costs"
    script:
      - 'python -m spacy_wsd.training export "--encoder=${vars.encoder}"'
    deps: ["training/encoder/refined.pt", "training/model-best", "configs/encoder.cfg"]
    outputs: ["training/accurate"]

  - name: "bundle"
    help: "Copy the trained weights into the package's source (checkout only)"
    script:
      - "python -m spacy_wsd.training bundle"

  - name: "cluster"
    help: "Discover the senses of vars.target, or of all frequent words, in vars.data"
    script:
      - >-
        python -m spacy_wsd cluster "${vars.data}" "--target=${vars.target}" "--config=${vars.config}"
        "--pipeline=${vars.pipeline}" --report training/clusters.html --save training/clusters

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

# Benchmarks, credited in their own README files. Nothing that is bundled is trained on them.
# `spacy project assets` fetches the first two, and `--extra` the rest.
assets:
  - {dest: "assets/raganato2017/ALL/ALL.data.xml", checksum: "24d096af2ec39e1b72d51dccb03c4b05", url: "https://raw.githubusercontent.com/HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets/ALL/ALL.data.xml"}
  - {dest: "assets/raganato2017/ALL/ALL.gold.key.txt", checksum: "4d68d8d12b44ab197acb6f30256d421f", url: "https://raw.githubusercontent.com/HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets/ALL/ALL.gold.key.txt"}
  - {dest: "assets/raganato2017/Output_Systems_ALL/MFS_semcor.key", checksum: "532ecb5585d94dcacbb530fa46c57120", extra: true, url: "https://raw.githubusercontent.com/luofuli/word-sense-disambiguation/6854181cc91d4f2d89d5e6577cd93d72f74a04d2/data/All_Words_WSD/Output_Systems_ALL/MFS_semcor.key"}
  - {dest: "assets/raganato2017/Output_Systems_ALL/WNFirstsense.key", checksum: "c5e281c41222355ffe7f6fcab68a0e46", extra: true, url: "https://raw.githubusercontent.com/luofuli/word-sense-disambiguation/6854181cc91d4f2d89d5e6577cd93d72f74a04d2/data/All_Words_WSD/Output_Systems_ALL/WNFirstsense.key"}
  - {dest: "assets/raganato2017/README", checksum: "8669e2f2b04fd94a1cf5057ac01e89b9", extra: true, url: "https://raw.githubusercontent.com/HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets/README"}
  - {dest: "assets/raganato2017/semeval2007/semeval2007.data.xml", checksum: "a6af8d9dba6f5a82b173acfe664948b4", extra: true, url: "https://raw.githubusercontent.com/HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets/semeval2007/semeval2007.data.xml"}
  - {dest: "assets/raganato2017/semeval2007/semeval2007.gold.key.txt", checksum: "1d3e8a10d94f683e2685e7d7358da7e4", extra: true, url: "https://raw.githubusercontent.com/HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets/semeval2007/semeval2007.gold.key.txt"}
  - {dest: "assets/raganato2017/semeval2013/semeval2013.data.xml", checksum: "df4443be3bba7e9a7aeeb2928c0b87fb", extra: true, url: "https://raw.githubusercontent.com/HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets/semeval2013/semeval2013.data.xml"}
  - {dest: "assets/raganato2017/semeval2013/semeval2013.gold.key.txt", checksum: "da22c99a7caccde1c7c0096473f40e15", extra: true, url: "https://raw.githubusercontent.com/HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets/semeval2013/semeval2013.gold.key.txt"}
  - {dest: "assets/raganato2017/semeval2015/semeval2015.data.xml", checksum: "ebeca3e687e71f3900510413d52ced38", extra: true, url: "https://raw.githubusercontent.com/HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets/semeval2015/semeval2015.data.xml"}
  - {dest: "assets/raganato2017/semeval2015/semeval2015.gold.key.txt", checksum: "e257e6ff4551eb6c49620ab1e7cb679f", extra: true, url: "https://raw.githubusercontent.com/HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets/semeval2015/semeval2015.gold.key.txt"}
  - {dest: "assets/raganato2017/senseval2/senseval2.data.xml", checksum: "9a61e8d9afdf88703335b08a96a2e6fb", extra: true, url: "https://raw.githubusercontent.com/HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets/senseval2/senseval2.data.xml"}
  - {dest: "assets/raganato2017/senseval2/senseval2.gold.key.txt", checksum: "57dead32bd6c4d8275cf07b88b42387e", extra: true, url: "https://raw.githubusercontent.com/HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets/senseval2/senseval2.gold.key.txt"}
  - {dest: "assets/raganato2017/senseval3/senseval3.data.xml", checksum: "d237cfb8f11c6f8f7e3d159ea7996605", extra: true, url: "https://raw.githubusercontent.com/HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets/senseval3/senseval3.data.xml"}
  - {dest: "assets/raganato2017/senseval3/senseval3.gold.key.txt", checksum: "41191bcd90432ff0567b1a0a2928f3e4", extra: true, url: "https://raw.githubusercontent.com/HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets/senseval3/senseval3.gold.key.txt"}
  - {dest: "assets/semeval2010-task14/evaluation/README", checksum: "10d1dd6edd79d81361da25edade2b353", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/evaluation/README"}
  - {dest: "assets/semeval2010-task14/evaluation/unsup_eval/baselines/1cl1inst.key", checksum: "a49e4934c8ea410b316b32b2ab342b07", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/evaluation/unsup_eval/baselines/1cl1inst.key"}
  - {dest: "assets/semeval2010-task14/evaluation/unsup_eval/baselines/mfs_all.key", checksum: "8bd41fcede872b9ec25468103413e18e", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/evaluation/unsup_eval/baselines/mfs_all.key"}
  - {dest: "assets/semeval2010-task14/evaluation/unsup_eval/baselines/random1.key", checksum: "c432890c496d730a8d5c20ebc9b1bd49", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/evaluation/unsup_eval/baselines/random1.key"}
  - {dest: "assets/semeval2010-task14/evaluation/unsup_eval/instructions.txt", checksum: "edfae9346738ddf4e40103b7d7ab013e", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/evaluation/unsup_eval/instructions.txt"}
  - {dest: "assets/semeval2010-task14/evaluation/unsup_eval/keys/all.key", checksum: "42671b2db6a8e45840d145f0a9b443c1", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/evaluation/unsup_eval/keys/all.key"}
  - {dest: "assets/semeval2010-task14/test_data/README", checksum: "b22921cf5d0153b7968cec64162894aa", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/README"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/access.n.xml", checksum: "2c0c5c192093dd9438732bf04d921695", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/access.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/accounting.n.xml", checksum: "649247ccaa66293df0b5129efa6a7e0d", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/accounting.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/address.n.xml", checksum: "c123b75e72929b036bd438f038a3d89e", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/address.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/air.n.xml", checksum: "36101529996e142f898464dbc90c4c3d", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/air.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/body.n.xml", checksum: "47081af27db7e92805c6f8e0af1417c8", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/body.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/camp.n.xml", checksum: "dc0d35fb10c9b4dd5e458465ccca17c8", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/camp.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/campaign.n.xml", checksum: "2c1b850f91ca38468540afab1c4dc63b", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/campaign.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/cell.n.xml", checksum: "a4c0616554e24b8ea1787f63fea86fb0", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/cell.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/challenge.n.xml", checksum: "68f9bbf7df34623456afd7940c97a51c", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/challenge.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/chip.n.xml", checksum: "7febd3fe115bd84d94bfd27ef5e4fbb5", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/chip.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/class.n.xml", checksum: "9bae7a4b09ad9ec80a8b9a0bf100c427", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/class.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/commission.n.xml", checksum: "defb8e94c3cc86343138e7d55f81522a", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/commission.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/community.n.xml", checksum: "f602482f4f3c37afd9a5c6e3c8282566", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/community.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/dealer.n.xml", checksum: "3daf5cab0f2c1c9d7bb0021465f6df2c", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/dealer.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/display.n.xml", checksum: "cef58083470d7af78125fa7e4fa06db3", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/display.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/edge.n.xml", checksum: "a8869c2e963eb4cde08748f7c34f9b9f", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/edge.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/entry.n.xml", checksum: "5b51b0202553c397c2b567c788542eff", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/entry.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/failure.n.xml", checksum: "e53d105ed86c4863084d0585b51ac440", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/failure.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/field.n.xml", checksum: "e7e7c6b084eb06cfdaeb06fd5402c09a", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/field.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/flight.n.xml", checksum: "520c1708803f34a24d0c7fe135ef4121", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/flight.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/foundation.n.xml", checksum: "c252f1ccc49292b506f9233856352621", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/foundation.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/function.n.xml", checksum: "24ed3901b6ac3628d201470e58008869", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/function.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/gap.n.xml", checksum: "7a3393fc4a0170cb9532abf86a925d9f", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/gap.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/gas.n.xml", checksum: "7be6e82933b69a5c7b258ada5736ab6d", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/gas.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/guarantee.n.xml", checksum: "7b745c4b4ed538452cb863c59a31cd4e", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/guarantee.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/house.n.xml", checksum: "4215909cde62b93b635c16a376eb8899", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/house.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/idea.n.xml", checksum: "1303113efe5302804742b31e14fbb65e", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/idea.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/innovation.n.xml", checksum: "e0e1bfed71ae8e34815c89058a7f38e8", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/innovation.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/legislation.n.xml", checksum: "fcc31b7900f07beea0aa6cec18106ef9", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/legislation.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/margin.n.xml", checksum: "44f77193971ab560da662b2b4d1a3f6f", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/margin.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/mark.n.xml", checksum: "a7a52583ce5f45400dab1a7309d0f36e", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/mark.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/market.n.xml", checksum: "575948461831cc9688de9a87fea9e344", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/market.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/mind.n.xml", checksum: "aac56acc16f2534c9f6e63a742808ce7", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/mind.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/moment.n.xml", checksum: "f3dcae654c6d1d8f3937b69bc3521a38", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/moment.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/movement.n.xml", checksum: "5dd92af8a3f849599f3ad61f5674f063", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/movement.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/note.n.xml", checksum: "7550c903685a2d78da02b75596aafa25", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/note.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/office.n.xml", checksum: "4842cdb392582228bf5eab216ad93e0a", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/office.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/officer.n.xml", checksum: "18d04697934a8d777c164d90773ef28a", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/officer.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/origin.n.xml", checksum: "912b1288f4a6ae2a231c2c2b4c468f48", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/origin.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/park.n.xml", checksum: "9b3350e7eddf195d620cbe69fd6f8e9e", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/park.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/promotion.n.xml", checksum: "62f116f600c917e7f2078837ea7736d6", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/promotion.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/rally.n.xml", checksum: "14fd029e653f19d26aca214d4ebde99e", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/rally.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/reputation.n.xml", checksum: "17916c4a4bf384b261ed90b8f89373b2", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/reputation.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/road.n.xml", checksum: "ff96baf2108ad518e903f278ead52ad6", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/road.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/screen.n.xml", checksum: "3420d1487a86fa8ff05067b553617513", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/screen.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/shape.n.xml", checksum: "00013ecf3a68e3c83b3b7e8d04fe4f78", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/shape.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/speed.n.xml", checksum: "df6c94f8a3a8ee18e793a341cd591a9e", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/speed.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/television.n.xml", checksum: "2ae534bf20938a98be3e5122a6f2e250", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/television.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/threat.n.xml", checksum: "35fd538a97d1d0249aa56dc2e39a3b25", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/threat.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/nouns/tour.n.xml", checksum: "23287c8912a4a7082c631a2e732aafb6", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/nouns/tour.n.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/accommodate.v.xml", checksum: "c2d9fb60e4abb09f6f6a94f514dc6ac9", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/accommodate.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/analyze.v.xml", checksum: "914aaf78f812980960c7fed474886513", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/analyze.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/appeal.v.xml", checksum: "ce9bb8b3fed69f4c66f78ed63f84b997", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/appeal.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/apply.v.xml", checksum: "edbc6f670586f07de4778ebefed42391", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/apply.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/assemble.v.xml", checksum: "a631a97b48f2f6c97d9eb98d85aca2a0", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/assemble.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/assert.v.xml", checksum: "75506878d1d8c4e729e9138e26fc7487", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/assert.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/bow.v.xml", checksum: "49e42dd5cc79d5ee42523840d2802496", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/bow.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/cheat.v.xml", checksum: "fcc281efea585d900589ac8b8feae9be", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/cheat.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/commit.v.xml", checksum: "9c6a6aaa0a83b66b4cbf4a519ee95938", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/commit.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/conclude.v.xml", checksum: "caf94756d1e06f672dc6d9a9db391c5e", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/conclude.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/cultivate.v.xml", checksum: "82196d94fa52542f6478877b5822d355", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/cultivate.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/defend.v.xml", checksum: "059a29f8c87f50640e40d80f52d539ba", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/defend.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/deny.v.xml", checksum: "4b0d7f941b54120c928243ebacca5422", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/deny.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/deploy.v.xml", checksum: "31364d48ddb8031f5e83ac086cb84720", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/deploy.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/divide.v.xml", checksum: "e4be48ca2dcb5597810c3ba2716dfb74", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/divide.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/expose.v.xml", checksum: "f41afde25d6c04c3531afc7ea84a11dd", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/expose.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/figure.v.xml", checksum: "635d7a3e3c6fea8f28356a863bcf3297", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/figure.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/frame.v.xml", checksum: "ba886ce0c190092c7f76286a0030e83d", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/frame.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/happen.v.xml", checksum: "1761df3880a609104a654864b6b13958", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/happen.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/haunt.v.xml", checksum: "72c00e94cddf28703f0803d168c14920", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/haunt.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/insist.v.xml", checksum: "a251e9961f8f4315b531a1b69e02ead3", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/insist.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/introduce.v.xml", checksum: "dbd4b9692c98eb73a9de862140a17bdf", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/introduce.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/lay.v.xml", checksum: "3d8b2946b5ff91add7149ec56196675c", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/lay.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/level.v.xml", checksum: "fc55c7c24727f565034486268b853c67", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/level.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/lie.v.xml", checksum: "8b8748808ef22e7185ca23831eb121cd", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/lie.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/mount.v.xml", checksum: "fc9c4858f4d2aa837feb67cd874ae52f", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/mount.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/observe.v.xml", checksum: "2fd4f9b6a53406a10ea59c0eef60d0a3", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/observe.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/operate.v.xml", checksum: "c089b3041d2fcced4f8e969a34d67fba", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/operate.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/owe.v.xml", checksum: "361184f27d741b57d0a367ea5dd98e53", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/owe.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/pour.v.xml", checksum: "9a28608a6337ccecd19b00b7d1eeb594", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/pour.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/presume.v.xml", checksum: "8bb97bd69ab0e714fa5b4b925e2e5f4a", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/presume.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/pursue.v.xml", checksum: "8f516902ff363fc794d163f5b8fbd900", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/pursue.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/question.v.xml", checksum: "17994bbd1db45432a0d6669b462f8ef2", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/question.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/reap.v.xml", checksum: "c66a4ea8c2ae95891709cf1bdc9b1543", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/reap.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/regain.v.xml", checksum: "4d9583b31e37c8c74ec40787bb6141d9", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/regain.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/relax.v.xml", checksum: "bec35bf71115a2d7429843cbe449f637", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/relax.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/reveal.v.xml", checksum: "6ab4a9708a6146ddee17b1a7974afad0", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/reveal.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/root.v.xml", checksum: "e325420cc4f7cd50e5f2df660778abfb", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/root.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/separate.v.xml", checksum: "849fad6e2d23ded3c7eb3aab3b8ac93a", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/separate.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/shave.v.xml", checksum: "7c719cce3e17036a66d70865053a3319", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/shave.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/signal.v.xml", checksum: "9d73e19a15fdb2fa00d8dcc1d40c1bad", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/signal.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/slow.v.xml", checksum: "56e3f83c20f9d9cd83d862be0e7353cd", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/slow.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/sniff.v.xml", checksum: "40dcdf52da2531787b9d884d6a288786", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/sniff.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/stick.v.xml", checksum: "de2576ec0a8950f824140c2b060ec177", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/stick.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/straighten.v.xml", checksum: "d4a77c901671a04e9fca79fa19d773b3", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/straighten.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/swear.v.xml", checksum: "37567caed5cf7df63d25964aa232c59a", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/swear.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/swim.v.xml", checksum: "0b1bf5153f0b5282c524b17142acc9db", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/swim.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/violate.v.xml", checksum: "7ad58e5059e998123105cc1a8b536e43", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/violate.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/wait.v.xml", checksum: "f5ed2b78a62f58cb171fba403a3d4469", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/wait.v.xml"}
  - {dest: "assets/semeval2010-task14/test_data/verbs/weigh.v.xml", checksum: "bf3358f5b9a709fae303692fd24439eb", extra: true, url: "https://raw.githubusercontent.com/NoahAmsel/GCN-4-Word-Sense-Induction/275243edc956d0ca848d1f5c5961b67004d2b665/SemEval-2010/test_data/verbs/weigh.v.xml"}
  - {dest: "assets/senseval-scoring/answer-format.txt", checksum: "e8b21d1519762d40b7cdde4b9fa220f6", extra: true, url: "https://raw.githubusercontent.com/astory/cs4740_3/21e2e43d3137c6266b695460bd5ef5992013f921/scoring/answer-format.txt"}
  - {dest: "assets/senseval-scoring/documentation.txt", checksum: "7f4ed241f626f3021ae1793a54ec0748", extra: true, url: "https://raw.githubusercontent.com/astory/cs4740_3/21e2e43d3137c6266b695460bd5ef5992013f921/scoring/documentation.txt"}
  - {dest: "assets/senseval-scoring/sampletask.key", checksum: "26d72536c96915cd6b0917589a361a65", extra: true, url: "https://raw.githubusercontent.com/astory/cs4740_3/21e2e43d3137c6266b695460bd5ef5992013f921/scoring/sampletask.key"}
  - {dest: "assets/senseval-scoring/sampletask.sensemap", checksum: "f92c3dd9e24eb2a206169cd7b437c0d2", extra: true, url: "https://raw.githubusercontent.com/astory/cs4740_3/21e2e43d3137c6266b695460bd5ef5992013f921/scoring/sampletask.sensemap"}
  - {dest: "assets/senseval-scoring/sampletask.system.answers", checksum: "ddd49b3032a0fa81bf7d1dd3380a2ce1", extra: true, url: "https://raw.githubusercontent.com/astory/cs4740_3/21e2e43d3137c6266b695460bd5ef5992013f921/scoring/sampletask.system.answers"}
  - {dest: "assets/senseval-scoring/scorescheme.txt", checksum: "dfcec868e6b284178eb0210c9da5cbdd", extra: true, url: "https://raw.githubusercontent.com/astory/cs4740_3/21e2e43d3137c6266b695460bd5ef5992013f921/scoring/scorescheme.txt"}
  - {dest: "assets/senseval2-spanish-ls/test/key", checksum: "b6ccd6f4c185772dfe5deea8c52942d3", extra: true, url: "https://raw.githubusercontent.com/kanghj/embeddings_ims/31956ae402cd5636f6113ec497cb737cd0189010/answers%2Bmisc/tasks/spanish-lex-sample/key"}
  - {dest: "assets/senseval2-spanish-ls/test/senseval.dict", checksum: "2372834b035bfd5e56a7032e6c1318b5", extra: true, url: "https://raw.githubusercontent.com/kanghj/embeddings_ims/31956ae402cd5636f6113ec497cb737cd0189010/corpora/spanish-lex-sample/test/senseval.dict"}
  - {dest: "assets/senseval2-spanish-ls/test/test.xml", checksum: "588d563200a60eae38d53b6f48e94e2d", extra: true, url: "https://raw.githubusercontent.com/kanghj/embeddings_ims/31956ae402cd5636f6113ec497cb737cd0189010/corpora/spanish-lex-sample/test/test.xml"}
  - {dest: "assets/senseval2-spanish-ls/train/senseval.dict", checksum: "2372834b035bfd5e56a7032e6c1318b5", extra: true, url: "https://raw.githubusercontent.com/kanghj/embeddings_ims/31956ae402cd5636f6113ec497cb737cd0189010/corpora/spanish-lex-sample/train/senseval.dict"}
  - {dest: "assets/senseval2-spanish-ls/train/training.xml", checksum: "4237b375e36be6c9efba551ca02e3836", extra: true, url: "https://raw.githubusercontent.com/kanghj/embeddings_ims/31956ae402cd5636f6113ec497cb737cd0189010/corpora/spanish-lex-sample/train/training.xml"}
  - {dest: "assets/senseval3-english-ls/EnglishLS.README", checksum: "27650527c07c86358f371acd95924639", extra: true, url: "https://raw.githubusercontent.com/astory/cs4740_3/21e2e43d3137c6266b695460bd5ef5992013f921/EnglishLS.test/EnglishLS.README"}
  - {dest: "assets/senseval3-english-ls/EnglishLS.dictionary.mapping.xml", checksum: "865215e43fc2acb5c421139d3f379e6d", extra: true, url: "https://raw.githubusercontent.com/astory/cs4740_3/21e2e43d3137c6266b695460bd5ef5992013f921/EnglishLS.test/EnglishLS.dictionary.mapping.xml"}
  - {dest: "assets/senseval3-english-ls/EnglishLS.dictionary.xml", checksum: "30479d2f426f472a7ccba94048286536", extra: true, url: "https://raw.githubusercontent.com/astory/cs4740_3/21e2e43d3137c6266b695460bd5ef5992013f921/EnglishLS.test/EnglishLS.dictionary.xml"}
  - {dest: "assets/senseval3-english-ls/EnglishLS.sensemap", checksum: "687baa3f5c04b99d26d62a54302095a7", extra: true, url: "https://raw.githubusercontent.com/astory/cs4740_3/21e2e43d3137c6266b695460bd5ef5992013f921/EnglishLS.test/EnglishLS.sensemap"}
  - {dest: "assets/senseval3-english-ls/EnglishLS.test", checksum: "be8e24e1ca663f0ad1f7dd69472992cb", extra: true, url: "https://raw.githubusercontent.com/astory/cs4740_3/21e2e43d3137c6266b695460bd5ef5992013f921/EnglishLS.test/EnglishLS.test"}
  - {dest: "assets/senseval3-english-ls/EnglishLS.test.key", checksum: "e9065049e9bcfc245a49ae25ca99bf54", extra: true, url: "https://raw.githubusercontent.com/astory/cs4740_3/21e2e43d3137c6266b695460bd5ef5992013f921/EnglishLS.test/EnglishLS.test.key"}
  - {dest: "assets/senseval3-english-ls/EnglishLS.train", checksum: "4c412e88f32e5531195889bf8e09cb13", extra: true, url: "https://raw.githubusercontent.com/astory/cs4740_3/21e2e43d3137c6266b695460bd5ef5992013f921/EnglishLS.train/EnglishLS.train"}
  - {dest: "assets/senseval3-english-ls/EnglishLS.train.key", checksum: "d90127b2e55a983a5ad42eaa1eb702b4", extra: true, url: "https://raw.githubusercontent.com/astory/cs4740_3/21e2e43d3137c6266b695460bd5ef5992013f921/EnglishLS.train/EnglishLS.train.key"}
  - {dest: "assets/senseval3-english-ls/EnglishLS.words", checksum: "3a6047ab9a06eccf6da8bd1ee69be30b", extra: true, url: "https://raw.githubusercontent.com/astory/cs4740_3/21e2e43d3137c6266b695460bd5ef5992013f921/EnglishLS.test/EnglishLS.words"}
