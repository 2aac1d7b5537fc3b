"""The experiments of Kushman et al. (2014), rerun with the templates source alone."""
