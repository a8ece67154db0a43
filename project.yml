title: spacy-wsd
