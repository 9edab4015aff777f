#pragma once

// The C++ API. SIDH, eSIDH, B-SIDH and SIKE are broken: use this for research, never to protect data.

#include "esidh/chain.hpp"
#include "esidh/chain_batch.hpp"
#include "esidh/context.hpp"
#include "esidh/curves.hpp"
#include "esidh/error.hpp"
#include "esidh/isogeny.hpp"
#include "esidh/kem.hpp"
#include "esidh/options.hpp"
#include "esidh/parameters.hpp"
#include "esidh/product.hpp"
#include "esidh/secret.hpp"
#include "esidh/torsion.hpp"
#include "esidh/workbench.hpp"
