"""Similar programs: the search, and how a pair is shown. `grading.copying` compares them."""
