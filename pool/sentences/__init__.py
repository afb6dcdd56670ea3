"""What a sentence in the pool is: a deed that may print, or an aside that may not. The rules read English."""

from pool.sentences.deeds import is_deed
from pool.sentences.leaning import leans_on_neighbour
from pool.sentences.splitting import split_sentences

__all__ = ["is_deed", "leans_on_neighbour", "split_sentences"]
