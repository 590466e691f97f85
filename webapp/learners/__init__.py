"""How each learner is doing. The models themselves are in `predictor`."""
