// `kernlint/mobula.h` stands for this header of MobulaOP.
