"""The JavaScript within MDX, and the settings of the sites that use it. None of it is run."""
