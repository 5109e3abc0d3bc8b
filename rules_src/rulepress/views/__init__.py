"""Tables, sheets and the lab as values, for page, browser and paper alike."""
