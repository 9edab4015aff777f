"""Stand-ins for the modules that scripts carry. They have the same interfaces, and leave the work to Sage."""
