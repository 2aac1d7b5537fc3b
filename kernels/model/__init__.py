"""Features, weights, calibration and the model file."""
