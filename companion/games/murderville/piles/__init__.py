"""What Assassin's Greed and Blind Bastard share: cards won go on a pile, and the biggest pile wins."""
