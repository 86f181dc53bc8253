"""The yardstick: CPU time of SciPy's all-pairs distances on the graph given on standard input."""

import json
import sys
import time

import scipy
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

graph = json.load(sys.stdin)
nodes = len(graph["offsets"]) - 1
matrix = csr_matrix((graph["costs"], graph["heads"], graph["offsets"]), (nodes, nodes), float)

start = time.process_time()
dijkstra(matrix, directed=True)
print(json.dumps({"ms": 1000 * (time.process_time() - start), "version": scipy.__version__}))
