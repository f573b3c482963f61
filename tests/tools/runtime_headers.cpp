// For the linter: the headers that only a harness includes.
#include <kernlint/mobula.h>
#include <kernlint/python.h>
#include <kernlint/views.h>
