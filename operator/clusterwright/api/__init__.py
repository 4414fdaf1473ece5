"""Our objects, and the rules about them that the controller and the command line share."""
