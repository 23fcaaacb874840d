"""`python -m benchmarks` prints the tables of docs/performance.md. All traffic stays on loopback."""
