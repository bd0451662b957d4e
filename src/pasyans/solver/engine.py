import time
from pasyans.solver.solution import Solution
def prepare(rules, on_compile): pass
def settle(position, budget, cuts):
    time.sleep(0.02)
    return Solution("unknown", (), 0.02, 1)
