"""The pages of `pbgames class`: a learner's and the teacher's."""
