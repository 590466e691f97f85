from predictor.learning.jit import jit


def test_a_function_that_cannot_be_cached_is_still_compiled():
    assert jit(eval("lambda n: n + 1"))(1) == 2
