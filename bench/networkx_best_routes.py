"""CPU time of networkx's shortest_simple_paths on sampled pairs, and the costs that it finds."""

import json
import sys
import time
from itertools import islice

import networkx

job = json.load(sys.stdin)
graph = networkx.DiGraph()
graph.add_weighted_edges_from(zip(job["tails"], job["heads"], job["costs"]))

start = time.process_time()
routes = [
    list(islice(networkx.shortest_simple_paths(graph, source, target, "weight"), job["k"]))
    for source, target in job["pairs"]
]
cpu_ms = 1000 * (time.process_time() - start)

costs = [[networkx.path_weight(graph, route, "weight") for route in best] for best in routes]
json.dump({"cpuMs": cpu_ms, "costs": costs, "version": networkx.__version__}, sys.stdout)
