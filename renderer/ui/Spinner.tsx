import { LoaderCircle } from 'lucide-react';
import './Spinner.css';

export const Spinner = () => <LoaderCircle className="spinner" size={13} aria-hidden />;
