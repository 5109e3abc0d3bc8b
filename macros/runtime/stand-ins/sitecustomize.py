"""Start-up makes little garbage, so collecting waits until quick_start has loaded the rules."""

import gc

gc.disable()
