"""Classes that pages declare, above their level tables."""
