#pragma once
const int kPlain = 9;
