"""Who is calling: the operator, hosts with their grants, and the agents of each host."""
