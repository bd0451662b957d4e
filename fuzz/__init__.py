"""Fuzzers, run by hand in an environment of their own. Make a test of each finding.

pip install -r fuzz/requirements.txt -e '.[postgresql]'
python -m fuzz.parsers records -max_total_time=120
python -m fuzz.api postgresql --max-time 150
"""
