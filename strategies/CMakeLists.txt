esidh_floor(strategies
  SOURCES graph_builder.cpp list_scheduler.cpp per_curve.cpp phase_spec.cpp plan.cpp planner.cpp
          simulator.cpp strategy.cpp task_graph.cpp tree_search.cpp verifier.cpp)
